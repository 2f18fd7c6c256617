/* Reading the bodies of a file on several threads, with the work that is quickest while a body is
 * still in the cache. */
#include "base/parallel.h"
#include "text/printer.h"
#include "text/reader.h"
#include "text/stored.h"

/* Below this many bytes, starting threads costs more than it saves. */
enum { LEAST_FOR_THREADS = 1 << 18 };

typedef struct worker {
    ir_reader *reader;
    ir_diags diags;
    bool has_seen_format_1;
    /* For bodies that are only printed: */
    ir_arena body_arena;
    ir_printer printer;
    ir_buffer text;
} worker;

typedef struct job {
    const ir_reader *file;
    const ir_read_options *options;
    bool seeks_format_1;
    worker *workers;
} job;

static void drop_body(ir_item *item)
{
    item->func->first = item->func->last = NULL;
    item->entry_count = 0;
}

/* Most text is in swiftc's layout already, and then the source can stand for it. */
static const char *keep_text(ir_reader *reader, const ir_record *head, const ir_buffer *text)
{
    size_t offset =
        (head->comments.before != 0 ? head->comments.before : head->position) - reader->base;
    const char *original = reader->source->text + offset;

    if (text->length <= reader->source->length - offset &&
        memcmp(original, text->text, text->length) == 0)
        return original;
    return ir_arena_copy(&reader->arena, text->text, text->length);
}

static void read_and_print(worker *self, const ir_body_reader *body)
{
    ir_item *item = body->item;

    /* A faulty head leaves nothing to print, and its error lets nothing be printed. */
    if (ir_reader_body(self->reader, body, &self->body_arena) && body->has_sound_head) {
        ir_buffer_clear(&self->text);
        ir_printer_item(&self->printer, &self->text, item);
        item->printed = keep_text(self->reader, &item->head, &self->text);
        item->printed_length = self->text.length;
    }
    drop_body(item);
    ir_arena_clear(&self->body_arena);
}

static void read_and_keep(const job *shared, worker *self, const ir_body_reader *body)
{
    ir_item *item = body->item;

    if (!ir_reader_body(self->reader, body, &self->reader->arena)) {
        drop_body(item);
        item->func->linkage = NULL; /* most call for a body */
    } else if (!shared->options->skips_inference) {
        ir_type_values(item->func);
        if (shared->seeks_format_1 && item->head.form == IR_FORM_FUNCTION)
            self->has_seen_format_1 |= ir_stored_format_1_use(item->func) != NULL;
    }
}

static void read_nth_body(void *context, size_t index, unsigned worker_index)
{
    const job *shared = context;
    const ir_reader *file = shared->file;
    worker *self = &shared->workers[worker_index];
    const ir_body_reader *body = &file->bodies.items[index];

    if (self->reader == NULL)
        self->reader = ir_reader_new(file->module, file->base, file->items);
    self->reader->diags = &self->diags;
    if (shared->options->printing != NULL)
        read_and_print(self, body);
    else
        read_and_keep(shared, self, body);
    if (index > 0)
        ir_source_pass(file->source, (size_t)(body[-1].text.end - file->source->text),
                       (size_t)(body->text.end - file->source->text));
}

static void finish(worker *self, ir_reader *file, ir_diags *diags)
{
    ir_diags_append(diags, &self->diags);
    file->module->shows_format_1 |= self->has_seen_format_1;
    if (self->reader != NULL && self->reader != file) {
        file->typed_lead += self->reader->typed_lead;
        ir_reader_free(self->reader);
    }
    ir_arena_free(&self->body_arena);
    ir_printer_release(&self->printer);
    ir_buffer_free(&self->text);
}

void ir_reader_bodies(ir_reader *file, const ir_read_options *options)
{
    ir_module *module = file->module;
    unsigned threads =
        file->source->length < LEAST_FOR_THREADS ? 1 : ir_thread_count(options->thread_count);
    ir_diags *diags = file->diags;
    job shared = {file, options,
                  file->items == &module->file && !ir_stored_is_marked(module, false),
                  ir_alloc_zeroed(threads, sizeof(worker))};

    module->has_printed_bodies |= options->printing != NULL;
    shared.workers[0].reader = file;
    for (unsigned i = 0; i < threads; i++)
        ir_printer_init(&shared.workers[i].printer, module, options->printing);
    ir_parallel_for(file->bodies.count, threads, read_nth_body, &shared);
    for (unsigned i = 0; i < threads; i++)
        finish(&shared.workers[i], file, diags);
    file->diags = diags;
    free(shared.workers);
}
