#define __int64 long long
#define _int64 long long
