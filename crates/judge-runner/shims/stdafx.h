/* What a new Visual Studio project includes. */
#include <stdio.h>
#include <tchar.h>
