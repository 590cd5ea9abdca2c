#include<stdio.h>
#include<string.h>
char g[12][12];
int step[12][12];
int main()
{
	int n,m,k,i,x,y,cnt;
	while(scanf("%d %d",&n,&m)==2)
	{
		if(n==0&&m==0)
			break;
		scanf("%d",&k);
		for(i=0;i<n;i++)
			scanf("%s",g[i]);
		memset(step,0,sizeof(step));
		x=0;
		y=k-1;
		cnt=0;
		while(1)
		{
			if(x<0||x>=n||y<0||y>=m)
			{
				printf("%d step(s) to exit\n",cnt);
				break;
			}
			if(step[x][y]!=0)
			{
				printf("%d step(s) before a loop of %d step(s)\n",step[x][y]-1,cnt-step[x][y]+1);
				break;
			}
			step[x][y]=++cnt;
			switch(g[x][y])
			{
				case 'N':x--;break;
				case 'S':x++;break;
				case 'W':y--;break;
				case 'E':y++;break;
			}
		}
	}
	return 0;
}
