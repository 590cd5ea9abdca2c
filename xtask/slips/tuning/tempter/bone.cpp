#include<iostream>
#include<cstring>
#include<cstdlib>
using namespace std;
int N,M,T,sx,sy,ex,ey;
char maze[7][7];
bool vis[7][7];
bool dfs(int x,int y,int step)
{
	if(x<0||y<0||x>=N||y>=M) return false;
	if(maze[x][y]=='X'||vis[x][y]) return false;
	if(maze[x][y]=='D') return step==T;
	if(abs(x-ex)+abs(y-ey)>T-step) return false;
	vis[x][y]=true;
	if(dfs(x+1,y,step+1)) return true;
	if(dfs(x-1,y,step+1)) return true;
	if(dfs(x,y+1,step+1)) return true;
	if(dfs(x,y-1,step+1)) return true;
	vis[x][y]=false;
	return false;
}
int main()
{
	while(cin>>N>>M>>T)
	{
		if(N==0&&M==0&&T==0) break;
		int road=0;
		memset(vis,0,sizeof(vis));
		for(int i=0;i<N;i++)
		{
			cin>>maze[i];
			for(int j=0;j<M;j++)
			{
				if(maze[i][j]=='S') sx=i,sy=j;
				if(maze[i][j]=='D') ex=i,ey=j;
				if(maze[i][j]=='.') road++;
			}
		}
		if(road+1<T||(sx+sy+ex+ey+T)%2!=0)
			cout<<"NO"<<endl;
		else if(dfs(sx,sy,0))
			cout<<"YES"<<endl;
		else
			cout<<"NO"<<endl;
	}
	return 0;
}
