/* Turns `void main(...)` into a declaration, a true `main` that calls it, and its definition. */
#define main(...)                                                \
    users_main(__VA_ARGS__);                                     \
    int main(int count, char **words) {                          \
        ((void (*)(int, char **))users_main)(count, words);      \
        return 0;                                                \
    }                                                            \
    void users_main(__VA_ARGS__)
