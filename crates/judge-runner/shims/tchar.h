#define _tmain main
#define _TCHAR char
#define TCHAR char
#define _T(text) text
