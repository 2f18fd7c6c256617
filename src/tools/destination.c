/* Writing a tool's output. A regular file is written beside itself and renamed into place. */
#include "tools/destination.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"

enum { MAX_LINKS = 40, NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

/* A signal handler can reach nothing but a global. */
static const char *_Atomic unfinished_files[TOOL_MAX_DESTINATIONS];

static void remove_unfinished_files(int signal_number)
{
    for (size_t i = 0; i < TOOL_MAX_DESTINATIONS; i++) {
        const char *path = unfinished_files[i];

        if (path != NULL)
            unlink(path);
    }
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

/* NULL stands for a free place. */
static void replace_unfinished_file(const char *old, const char *path)
{
    for (size_t i = 0; i < TOOL_MAX_DESTINATIONS; i++) {
        if (unfinished_files[i] == old) {
            unfinished_files[i] = path;
            return;
        }
    }
}

static void remove_when_interrupted(const char *path)
{
    static const int signals[] = {SIGABRT, SIGHUP, SIGINT, SIGPIPE, SIGTERM};

    replace_unfinished_file(NULL, path);
    for (size_t i = 0; i < IR_COUNT_OF(signals); i++) {
        if (signal(signals[i], remove_unfinished_files) == SIG_IGN)
            signal(signals[i], SIG_IGN);
    }
}

/* With the last slash. */
static size_t folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash == NULL ? 0 : (size_t)(slash + 1 - path);
}

/* Unlike realpath(), this follows a link to a file that does not exist yet. */
static char *follow_links(const char *path)
{
    ir_buffer resolved = {0};
    char link[PATH_MAX];

    ir_buffer_add_string(&resolved, path);
    for (int i = 0; i < MAX_LINKS; i++) {
        ssize_t length = readlink(resolved.text, link, sizeof(link));

        if (length <= 0)
            break;
        ir_buffer_truncate(&resolved, link[0] == '/' ? 0 : folder_length(resolved.text));
        ir_buffer_add(&resolved, link, (size_t)length);
    }
    return ir_buffer_take(&resolved);
}

static mode_t mode_of_new_file(void)
{
    mode_t mask = umask(0);

    umask(mask);
    return NEW_FILE_MODE & ~mask;
}

/* Only root may give a file away, but a member of its group can keep that. */
static bool inherit_owner(int descriptor, const struct stat *old)
{
    return fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
           fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
}

/* `old` is the file that is to be replaced, or NULL. */
static FILE *open_replacement(tool_destination *destination, const struct stat *old)
{
    ir_buffer name = {0};

    destination->target = follow_links(destination->path);
    ir_buffer_add(&name, destination->target, folder_length(destination->target));
    ir_buffer_add_string(&name, ".libir-XXXXXX");
    int descriptor = mkstemp(name.text);

    if (descriptor < 0) {
        ir_buffer_free(&name);
        return NULL;
    }
    destination->temporary = ir_buffer_take(&name);
    remove_when_interrupted(destination->temporary);
    /* Either may be refused, as by a file system without permissions. The text is written anyway.
     */
    if (old != NULL)
        inherit_owner(descriptor, old);
    fchmod(descriptor, old == NULL ? mode_of_new_file() : old->st_mode & PERMISSION_BITS);
    return fdopen(descriptor, "w");
}

static bool is_open_as(FILE *stream, const struct stat *file)
{
    struct stat open;

    return fstat(fileno(stream), &open) == 0 && open.st_dev == file->st_dev &&
           open.st_ino == file->st_ino;
}

static FILE *open_stream(tool_destination *destination)
{
    struct stat existing;

    if (destination->path == NULL)
        return stdout;
    if (stat(destination->path, &existing) != 0)
        return errno == ENOENT ? open_replacement(destination, NULL) : NULL;
    /* /dev/stdout may lead to a file that the shell opened; replacing that would lose output. */
    if (is_open_as(stdout, &existing))
        return stdout;
    if (is_open_as(stderr, &existing))
        return stderr;
    if (!S_ISREG(existing.st_mode))
        return fopen(destination->path, "w");
    if (access(destination->path, W_OK) != 0)
        return NULL;
    return open_replacement(destination, &existing);
}

static bool ensure_open(tool_destination *destination)
{
    if (destination->stream == NULL)
        destination->stream = open_stream(destination);
    return destination->stream != NULL;
}

static bool close_stream(tool_destination *destination)
{
    FILE *stream = destination->stream;

    destination->stream = NULL;
    return stream == NULL || stream == stdout || stream == stderr || fclose(stream) == 0;
}

static void forget_temporary(tool_destination *destination)
{
    replace_unfinished_file(destination->temporary, NULL);
    free(destination->temporary);
    destination->temporary = NULL;
}

bool tool_destination_write(tool_destination *destination, const char *text, size_t length)
{
    return length == 0 ||
           (ensure_open(destination) && fwrite(text, 1, length, destination->stream) == length);
}

bool tool_destination_flush(tool_destination *destination)
{
    return ensure_open(destination) && fflush(destination->stream) == 0;
}

bool tool_destination_complete(tool_destination *destination)
{
    if (!destination->is_complete)
        destination->is_complete = tool_destination_flush(destination) && close_stream(destination);
    return destination->is_complete;
}

bool tool_destination_commit(tool_destination *destination)
{
    if (!tool_destination_complete(destination))
        return false;
    if (destination->temporary != NULL && rename(destination->temporary, destination->target) != 0)
        return false;
    forget_temporary(destination);
    return true;
}

void tool_destination_close(tool_destination *destination)
{
    close_stream(destination);
    if (destination->temporary != NULL)
        unlink(destination->temporary);
    forget_temporary(destination);
    free(destination->target);
    destination->target = NULL;
}
