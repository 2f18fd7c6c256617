/* Printing a whole module, a piece at a time. */
#include "base/parallel.h"
#include "text/printer.h"

/* A run is some items that one thread prints into one buffer; a batch of runs is held at once. */
enum { RUN_WEIGHT = 1024, RUNS_PER_THREAD = 8, LEAST_RUNS_FOR_THREADS = 3 };
enum { PIECE_SIZE = 1 << 16 };

typedef struct run {
    uint32_t first, end;
    ir_buffer text;
} run;

typedef struct batch {
    const ir_items *items;
    run *runs;
    ir_printer *printers;
} batch;

static void print_run(void *context, size_t index, unsigned worker)
{
    const batch *shared = context;
    run *own = &shared->runs[index];
    ir_buffer text = own->text; /* a copy, since neighbouring runs share a cache line */

    ir_buffer_clear(&text);
    for (uint32_t i = own->first; i < own->end; i++) {
        const ir_item *item = shared->items->all.items[i];

        if (i > 0 && item->head.position == 0 && item->head.comments.before == 0)
            ir_buffer_add_char(&text, '\n');
        ir_printer_item(&shared->printers[worker], &text, item);
    }
    own->text = text;
}

static uint32_t end_of_run(const ir_items *items, uint32_t index)
{
    for (size_t weight = 0; index < items->all.count && weight < RUN_WEIGHT; index++) {
        const ir_item *item = items->all.items[index];

        weight += 1 + item->entry_count + (ir_item_has_code(item) ? item->func->value_count : 0);
    }
    return index;
}

static uint32_t offset_of(const batch *shared, uint32_t index)
{
    return ir_record_span(shared->printers->module, &shared->items->all.items[index]->head).offset;
}

static void print_batches(ir_print_sink *sink, void *context, batch *shared, unsigned threads)
{
    for (uint32_t next = 0; next < shared->items->all.count;) {
        size_t count = 0;

        for (; count < (size_t)threads * RUNS_PER_THREAD && next < shared->items->all.count;
             count++) {
            shared->runs[count].first = next;
            next = shared->runs[count].end = end_of_run(shared->items, next);
        }
        ir_parallel_for(count, count < LEAST_RUNS_FOR_THREADS ? 1 : threads, print_run, shared);
        for (size_t i = 0; i < count; i++)
            sink(context, ir_buffer_text(&shared->runs[i].text), shared->runs[i].text.length);
        if (next < shared->items->all.count && shared->printers->module->sources.count > 0)
            ir_source_pass(shared->printers->module->sources.items[0].source,
                           offset_of(shared, shared->runs[0].first), offset_of(shared, next));
    }
}

static void print_on_threads(ir_print_sink *sink, void *context, const ir_printer *model)
{
    unsigned threads = ir_thread_count(model->options.thread_count);
    size_t run_count = (size_t)threads * RUNS_PER_THREAD;
    batch shared = {&model->module->file, ir_alloc_zeroed(run_count, sizeof(run)),
                    ir_alloc_zeroed(threads, sizeof(ir_printer))};

    for (unsigned i = 0; i < threads; i++)
        ir_printer_init(&shared.printers[i], model->module, &model->options);
    print_batches(sink, context, &shared, threads);
    for (unsigned i = 0; i < threads; i++)
        ir_printer_release(&shared.printers[i]);
    for (size_t i = 0; i < run_count; i++)
        ir_buffer_free(&shared.runs[i].text);
    free(shared.runs);
    free(shared.printers);
}

/* Bodies whose texts lie end to end go to the sink as one piece. */
static void print_around_bodies(ir_print_sink *sink, void *context, ir_printer *printer)
{
    const ir_items *file = &printer->module->file;
    ir_buffer text = {0};

    for (uint32_t i = 0; i < file->all.count;) {
        const char *start = file->all.items[i]->printed;
        size_t length = 0;

        for (;
             start != NULL && i < file->all.count && file->all.items[i]->printed == start + length;
             i++)
            length += file->all.items[i]->printed_length;
        if (length > 0)
            sink(context, start, length);
        ir_buffer_clear(&text);
        for (;
             i < file->all.count && file->all.items[i]->printed == NULL && text.length < PIECE_SIZE;
             i++)
            ir_printer_item(printer, &text, file->all.items[i]);
        sink(context, ir_buffer_text(&text), text.length);
    }
    ir_buffer_free(&text);
}

void ir_print_module_to(ir_print_sink *sink, void *context, const ir_module *module,
                        const ir_print_options *options)
{
    ir_buffer ending = {0};
    ir_printer printer;

    ir_printer_init(&printer, module, options);
    if (module->has_printed_bodies)
        print_around_bodies(sink, context, &printer);
    else
        print_on_threads(sink, context, &printer);
    ir_printer_above(&printer, &ending, (ir_comments){module->final_comments, 0}, NULL, "");
    sink(context, ir_buffer_text(&ending), ending.length);
    ir_buffer_free(&ending);
    ir_printer_release(&printer);
}

static void add_to_buffer(void *buffer, const char *text, size_t length)
{
    ir_buffer_add(buffer, text, length);
}

void ir_print_module(ir_buffer *out, const ir_module *module, const ir_print_options *options)
{
    ir_print_module_to(add_to_buffer, out, module, options);
}
