/* Loading the text of an input, and finding its lines. */
#include "base/source.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/passage.h"

enum { READ_SIZE = 1 << 16, RESIDENT_SIZE = 1 << 22 };

typedef struct loaded_source {
    ir_source source; /* first, so that a pointer to it is a pointer to the whole */
    char *heap_text;
    void *mapping;
    size_t mapping_size;
    pthread_mutex_t line_lock;
    IR_VEC(uint32_t) line_offsets; /* empty until a line is asked for */
    ir_passage gathered;           /* only its origins; none for the text of a whole file */
    char name[];
} loaded_source;

static loaded_source *new_source(const char *name, const char *text, size_t length)
{
    static const char byte_order_mark[] = {'\xef', '\xbb', '\xbf'};
    size_t name_size = strlen(name) + 1;
    loaded_source *loaded = ir_alloc_zeroed(1, sizeof(*loaded) + name_size);

    if (memcmp(text, byte_order_mark, sizeof(byte_order_mark)) == 0) {
        text += sizeof(byte_order_mark);
        length -= sizeof(byte_order_mark);
    }
    memcpy(loaded->name, name, name_size);
    loaded->source = (ir_source){.name = loaded->name, .text = text, .length = length};
    pthread_mutex_init(&loaded->line_lock, NULL);
    return loaded;
}

static ir_source *refuse_length(const char *name, ir_diags *diags)
{
    ir_diag_error(diags, IR_NO_SPAN, "input-size", "'%s' is too long: an input must be under 2 GiB",
                  name);
    return NULL;
}

static ir_source *refuse_reading(const char *name, ir_diags *diags)
{
    ir_diag_io_error(diags, errno, "cannot read '%s'", name);
    return NULL;
}

static ir_source *adopt_buffer(const char *name, ir_buffer *buffer)
{
    size_t length = buffer->length;

    ir_buffer_add_repeated(buffer, '\0', IR_SOURCE_PADDING);
    loaded_source *loaded = new_source(name, buffer->text, length);

    loaded->heap_text = ir_buffer_take(buffer);
    return &loaded->source;
}

static ir_source *read_stream(const char *name, int descriptor, ir_diags *diags)
{
    ir_buffer buffer = {0};
    ssize_t count;

    do {
        ir_buffer_reserve(&buffer, READ_SIZE);
        count = read(descriptor, buffer.text + buffer.length, READ_SIZE);
        if (count > 0)
            buffer.length += (size_t)count;
    } while (count > 0 ? buffer.length <= IR_SOURCE_MAX_LENGTH : count < 0 && errno == EINTR);
    if (count == 0)
        return adopt_buffer(name, &buffer);
    if (count < 0)
        refuse_reading(name, diags);
    else
        refuse_length(name, diags);
    ir_buffer_free(&buffer);
    return NULL;
}

/* The file is mapped over a longer run of zero pages, whose remainder is the padding. */
static ir_source *map_file(const char *name, int descriptor, size_t length, ir_diags *diags)
{
    size_t size = length + IR_SOURCE_PADDING;
    void *mapping = mmap(NULL, size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

    if (mapping == MAP_FAILED)
        return refuse_reading(name, diags);
    if (mmap(mapping, length, PROT_READ, MAP_PRIVATE | MAP_FIXED, descriptor, 0) == MAP_FAILED) {
        refuse_reading(name, diags);
        munmap(mapping, size);
        return NULL;
    }
    loaded_source *loaded = new_source(name, mapping, length);

    loaded->mapping = mapping;
    loaded->mapping_size = size;
    return &loaded->source;
}

static ir_source *load(const char *name, int descriptor, ir_diags *diags)
{
    struct stat status;

    if (fstat(descriptor, &status) != 0)
        return refuse_reading(name, diags);
    if (!S_ISREG(status.st_mode) || status.st_size <= READ_SIZE ||
        lseek(descriptor, 0, SEEK_CUR) != 0)
        return read_stream(name, descriptor, diags);
    if ((uint64_t)status.st_size > IR_SOURCE_MAX_LENGTH)
        return refuse_length(name, diags);
    return map_file(name, descriptor, (size_t)status.st_size, diags);
}

ir_source *ir_source_open(const char *path, ir_diags *diags)
{
    if (strcmp(path, "-") == 0)
        return load("<stdin>", STDIN_FILENO, diags);
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);

    if (descriptor < 0)
        return refuse_reading(path, diags);
    ir_source *source = load(path, descriptor, diags);

    close(descriptor);
    return source;
}

ir_source *ir_source_copy(const char *name, const char *text, size_t length, ir_diags *diags)
{
    ir_buffer buffer = {0};

    if (length > IR_SOURCE_MAX_LENGTH)
        return refuse_length(name, diags);
    ir_buffer_reserve(&buffer, length + IR_SOURCE_PADDING);
    ir_buffer_add(&buffer, text, length);
    return adopt_buffer(name, &buffer);
}

ir_source *ir_source_of_buffer(const char *name, ir_buffer *buffer, ir_diags *diags)
{
    if (buffer->length <= IR_SOURCE_MAX_LENGTH)
        return adopt_buffer(name, buffer);
    ir_buffer_free(buffer);
    return refuse_length(name, diags);
}

ir_source *ir_source_of_passage(const char *name, ir_passage *passage, ir_diags *diags)
{
    ir_source *source = ir_source_of_buffer(name, &passage->text, diags);

    if (source != NULL)
        ((loaded_source *)source)->gathered = *passage;
    else
        ir_passage_free(passage);
    *passage = (ir_passage){0};
    return source;
}

ir_source *ir_source_borrow(const char *name, const char *text, size_t length)
{
    return &new_source(name, text, length)->source;
}

void ir_source_pass(const ir_source *source, size_t from, size_t to)
{
    const loaded_source *loaded = (const loaded_source *)source;

    if (loaded->mapping != NULL && from / RESIDENT_SIZE != to / RESIDENT_SIZE)
        madvise(loaded->mapping, to / RESIDENT_SIZE * RESIDENT_SIZE, MADV_DONTNEED);
}

void ir_source_free(ir_source *source)
{
    loaded_source *loaded = (loaded_source *)source;

    if (loaded == NULL)
        return;
    if (loaded->mapping != NULL)
        munmap(loaded->mapping, loaded->mapping_size);
    pthread_mutex_destroy(&loaded->line_lock);
    IR_VEC_FREE(&loaded->line_offsets);
    ir_passage_free(&loaded->gathered);
    free(loaded->heap_text);
    free(loaded);
}

static void index_lines(loaded_source *loaded)
{
    const char *text = loaded->source.text;
    const char *end = text + loaded->source.length;

    IR_VEC_PUSH(&loaded->line_offsets, 0);
    for (const char *at = text; (at = memchr(at, '\n', (size_t)(end - at))) != NULL; at++)
        IR_VEC_PUSH(&loaded->line_offsets, (uint32_t)(at + 1 - text));
}

ir_line ir_source_line(const ir_source *source, uint32_t offset)
{
    loaded_source *loaded = (loaded_source *)source;

    pthread_mutex_lock(&loaded->line_lock);
    if (loaded->line_offsets.count == 0)
        index_lines(loaded);
    pthread_mutex_unlock(&loaded->line_lock);

    const uint32_t *starts = loaded->line_offsets.items;
    uint32_t low = 0;
    uint32_t high = loaded->line_offsets.count;

    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;

        if (starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    uint32_t end = high < loaded->line_offsets.count ? starts[high] - 1 : (uint32_t)source->length;

    if (end > starts[low] && source->text[end - 1] == '\r')
        end--;
    uint32_t number = loaded->gathered.origins.count > 0
                          ? ir_passage_origin(&loaded->gathered, starts[low]).line
                          : low + 1;

    return (ir_line){.number = number, .offset = starts[low], .length = end - starts[low]};
}

uint32_t ir_source_column(const ir_source *source, ir_line line, uint32_t offset)
{
    const ir_passage *gathered = &((const loaded_source *)source)->gathered;

    return gathered->origins.count > 0 ? ir_passage_origin(gathered, offset).column
                                       : offset - line.offset + 1;
}
