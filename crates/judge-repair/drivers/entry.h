/* The end of a batch in C or C++, after the candidates and their `driver_enter`. */
#undef main

/* A report is not read here, and naming its lines would take a quarter of a second. */
#ifdef __cplusplus
extern "C"
#endif
const char *__asan_default_options(void) { return "symbolize=0"; }

int main(void) { return driver_run(driver_enter); }
