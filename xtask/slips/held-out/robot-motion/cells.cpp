#include<cstdio>
#include<cstring>
using namespace std;
struct node
{
    int dir;
    int id;
    bool seen;
}f[12][12];
int mx[4]={-1,0,1,0};
int my[4]={0,1,0,-1};
int getdir(char ch)
{
    if(ch=='N') return 0;
    if(ch=='E') return 1;
    if(ch=='S') return 2;
    return 3;
}
int main()
{
    int R,C,p;
    char buf[16];
    while(scanf("%d%d%d",&R,&C,&p)==3)
    {
        if(R==0) break;
        memset(f,0,sizeof f);
        for(int i=0;i<R;i++)
        {
            scanf("%s",buf);
            for(int j=0;j<C;j++)
                f[i][j].dir=getdir(buf[j]);
        }
        int x=0,y=p-1,tot=0;
        bool out=false;
        while(!f[x][y].seen)
        {
            f[x][y].seen=true;
            f[x][y].id=tot++;
            int k=f[x][y].dir;
            x+=mx[k];
            y+=my[k];
            if(x<0||y<0||x==R||y==C)
            {
                out=true;
                break;
            }
        }
        if(out) printf("%d step(s) to exit\n",tot);
        else printf("%d step(s) before a loop of %d step(s)\n",f[x][y].id,tot-f[x][y].id);
    }
    return 0;
}
