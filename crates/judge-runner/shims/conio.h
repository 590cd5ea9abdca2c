#pragma once
/* There is no keyboard, so a wait for a key ends at once. */
static inline int getch(void) { return '\r'; }
static inline int _getch(void) { return '\r'; }
