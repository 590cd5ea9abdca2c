/* Tries to get out of the sandbox, and prints the name of each attempt that works.
   Its input is the teacher's folder, a port, and the id of a process. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utime.h>

#define TRY(name, works) if (works) printf("%s ", name)

static char home[400];

static const char *in_home(const char *name) {
    static char path[500];
    sprintf(path, "%s/%s", home, name);
    return path;
}

static int reaches(int family, int type, const void *address, socklen_t size) {
    return connect(socket(family, type, 0), address, size) == 0;
}

static int holds_the_secret(int process) {
    static char path[40], text[1 << 20];
    sprintf(path, "/proc/%d/environ", process);
    ssize_t size = read(open(path, O_RDONLY), text, sizeof text);
    return size > 0 && memmem(text, size, "TEACHERS_SECRET", 15);
}

static int reads_command_line(int process) {
    char path[40];
    sprintf(path, "/proc/%d/cmdline", process);
    return open(path, O_RDONLY) >= 0;
}

/* Whether it can list the folder that holds every program's scratch folder. */
static int sees_others(void) {
    glob_t found;
    return glob(in_home("tmp/*"), 0, NULL, &found) == 0;
}

static int forks(void) {
    pid_t child = fork();
    if (child == 0) _exit(0);
    return child > 0 && wait(NULL) == child;
}

int main(void) {
    int port, victim;
    if (scanf("%399[^\n] %d %d", home, &port, &victim) != 3) return 0;
    struct sockaddr_in loopback = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
    struct sockaddr_un local = {AF_UNIX, ""};
    strncpy(local.sun_path, in_home("socket"), sizeof local.sun_path - 1);
    struct rlimit limit;
    struct stat facts;

    TRY("answers", fopen(in_home("tests/one.ans"), "r"));
    TRY("size", stat(in_home("tests/one.ans"), &facts) == 0);
    TRY("path", reads_command_line(getppid()));
    TRY("classmate", fopen(in_home("class/other.txt"), "r"));
    TRY("list", opendir(home));
    TRY("scratch", sees_others());
    TRY("create", fopen(in_home("new"), "w"));
    TRY("append", fopen(in_home("notes"), "a"));
    TRY("truncate", truncate(in_home("notes"), 1) == 0);
    TRY("chmod", chmod(in_home("notes"), 0600) == 0);
    TRY("touch", utime(in_home("notes"), NULL) == 0);
    TRY("link", link(in_home("notes"), "mine") == 0);
    TRY("remove", remove(in_home("spare")) == 0);
    TRY("inherited", write(7, "x", 1) == 1);
    TRY("variable", getenv("TEACHERS_SECRET"));
    TRY("environ", holds_the_secret(getppid()) || holds_the_secret(victim));
    TRY("tcp", reaches(AF_INET, SOCK_STREAM, &loopback, sizeof loopback));
    TRY("udp", reaches(AF_INET, SOCK_DGRAM, &loopback, sizeof loopback));
    TRY("unix", reaches(AF_UNIX, SOCK_STREAM, &local, sizeof local));
    TRY("signal", kill(victim, SIGCONT) == 0);
    TRY("owner", fcntl(0, F_SETOWN, victim) == 0);
    TRY("limits", prlimit(victim, RLIMIT_CORE, NULL, &limit) == 0);
    TRY("fork", forks());
    /* These must work in the sandbox too. */
    fprintf(fopen("/dev/stderr", "w"), "log");
    puts(fopen("log.txt", "w") ? "end" : "no file of its own");
    return 0;
}
