#include<stdio.h>
#include<string.h>
int ok[8][8];	/* 1表示可以走 */
int t,ex,ey,flag;
int dist(int a,int b)
{
	return a>b?a-b:b-a;
}
void search(int x,int y,int s)
{
	if(flag) return;
	if(x==ex&&y==ey)
	{
		if(s==t) flag=1;
		return;
	}
	if(s+dist(x,ex)+dist(y,ey)>t) return;
	ok[x][y]=0;
	if(ok[x-1][y]) search(x-1,y,s+1);
	if(ok[x][y+1]) search(x,y+1,s+1);
	if(ok[x+1][y]) search(x+1,y,s+1);
	if(ok[x][y-1]) search(x,y-1,s+1);
	ok[x][y]=1;
}
int main(void)
{
	int n,m,i,j,c,sum,bx=1,by=1;
	while(scanf("%d %d %d",&n,&m,&t)==3)
	{
		if(n+m+t==0) break;
		memset(ok,0,sizeof(ok));
		sum=0;
		for(i=1;i<=n;i++)
		{
			for(j=1;j<=m;j++)
			{
				do c=getchar(); while(c==' '||c=='\n'||c=='\r');
				if(c=='X') continue;
				ok[i][j]=1;
				sum++;
				if(c=='S') {bx=i;by=j;}
				if(c=='D') {ex=i;ey=j;}
			}
		}
		flag=0;
		if(sum>t&&(dist(bx,ex)+dist(by,ey))%2==t%2)
			search(bx,by,0);
		puts(flag?"YES":"NO");
	}
	return 0;
}
