/* The operations of the public API. */
#include "api/sil.h"

#include <locale.h>

#include "analysis/lookup.h"
#include "autodiff/autodiff.h"
#include "base/parallel.h"
#include "cgen/cgen.h"
#include "opt/pipeline.h"
#include "text/print.h"
#include "text/read.h"
#include "verifier/verify.h"

/* One call, from begin() to end(). */
typedef struct call {
    ir_sil *sil;
    ir_diags *diags;
    ir_module *module; /* NULL if there is nothing to work on */
    locale_t host_locale;
} call;

static ir_source *borrow(const ir_source *source)
{
    return ir_source_borrow(source->name, source->text, source->length);
}

static bool is_fine(const call *c)
{
    return ir_diags_error_count(c->diags) == 0;
}

ir_shared_source *ir_shared_source_retain(ir_shared_source *shared)
{
    atomic_fetch_add(&shared->holders, 1);
    return shared;
}

void ir_shared_source_release(ir_shared_source *shared)
{
    if (shared == NULL || atomic_fetch_sub(&shared->holders, 1) > 1)
        return;
    ir_source_free(shared->source);
    free(shared);
}

/* Takes over `source`, which may be NULL. */
static void set_source(ir_sil *sil, ir_source *source)
{
    ir_shared_source_release(sil->shared);
    sil->shared = NULL;
    if (source == NULL)
        return;
    sil->shared = ir_alloc(sizeof(*sil->shared));
    sil->shared->source = source;
    atomic_init(&sil->shared->holders, 1);
}

/* Numbers are read and written with a decimal point, whatever locale the host has chosen. */
static locale_t leave_host_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);

    if (plain == (locale_t)0)
        ir_out_of_memory();
    return uselocale(plain);
}

static ir_module *take_or_read(ir_sil *sil, ir_diags *diags)
{
    ir_module *module = sil->spare;

    sil->spare = NULL;
    if (module == NULL) {
        module = ir_read_source(borrow(sil->shared->source), diags);
        sil->has_warnings = ir_diags_count(diags) > 0;
    }
    return module;
}

ir_module *ir_sil_take_module(ir_sil *sil)
{
    if (sil->shared == NULL)
        return NULL;
    locale_t host_locale = leave_host_locale();
    ir_diags warnings = {0};
    ir_module *module = take_or_read(sil, &warnings);

    ir_diags_free(&warnings);
    freelocale(uselocale(host_locale));
    return module;
}

static call begin(ir_sil *sil)
{
    call c = {.sil = sil, .diags = &sil->diags, .host_locale = leave_host_locale()};

    ir_diags_free(c.diags);
    if (sil->has_warnings) {
        ir_module_free(sil->spare);
        sil->spare = NULL;
    }
    if (sil->shared == NULL) {
        ir_diag_error(c.diags, IR_NO_SPAN, "usage", "there is no SIL: it could not be read");
        return c;
    }
    c.module = take_or_read(sil, c.diags);
    for (uint32_t i = 0; i < sil->linked.count && is_fine(&c); i++)
        ir_read_library(c.module, borrow(sil->linked.items[i]), c.diags);
    return c;
}

static bool end(call *c)
{
    ir_module_free(c->module);
    ir_diags_sort(c->diags);
    freelocale(uselocale(c->host_locale));
    return is_fine(c);
}

/* For a call that has not changed its module, which then saves the next one from reading. */
static void spare_module(call *c)
{
    if (c->sil->linked.count > 0)
        return;
    c->sil->spare = c->module;
    c->module = NULL;
}

static bool is_fit_to_transform(call *c)
{
    return is_fine(c) && ir_verify_for_transforming(c->module, ir_processor_count(), c->diags);
}

static bool is_fit_to_link(call *c)
{
    return is_fine(c) && ir_verify_for_linking(c->module, ir_processor_count(), c->diags);
}

/* Ends the call, and unless it failed makes its module the handle's SIL. */
static bool end_with_change(call *c)
{
    ir_source *changed = NULL;

    if (is_fine(c) && ir_verify_transformed(c->module, c->diags)) {
        ir_buffer text = {0};

        ir_print_module(&text, c->module, NULL);
        changed = ir_source_copy("<transformed>", text.text, text.length, c->diags);
        ir_buffer_free(&text);
    }
    if (!end(c))
        return false;
    set_source(c->sil, changed);
    return true;
}

static char *end_with_text(call *c, ir_buffer *text, size_t *length)
{
    if (!end(c))
        ir_buffer_free(text);
    if (length != NULL)
        *length = text->length;
    return is_fine(c) ? ir_buffer_take(text) : NULL;
}

/* A copy, since a file may be mapped, and the caller is free to overwrite it. */
static ir_source *copy_file(const char *path, ir_diags *diags)
{
    ir_source *file = ir_source_open(path, diags);
    ir_source *copy =
        file == NULL ? NULL : ir_source_copy(file->name, file->text, file->length, diags);

    ir_source_free(file);
    return copy;
}

static ir_sil *check_syntax(ir_sil *sil)
{
    if (sil->shared == NULL)
        return sil;
    call c = begin(sil);

    if (is_fine(&c))
        spare_module(&c);
    if (!end(&c))
        set_source(sil, NULL);
    return sil;
}

ir_sil *ir_sil_read_file(const char *path)
{
    ir_sil *sil = ir_alloc_zeroed(1, sizeof(*sil));

    set_source(sil, copy_file(path, &sil->diags));
    return check_syntax(sil);
}

ir_sil *ir_sil_read_text(const char *name, const char *text, size_t length)
{
    ir_sil *sil = ir_alloc_zeroed(1, sizeof(*sil));

    set_source(sil, ir_source_copy(name, text, length, &sil->diags));
    return check_syntax(sil);
}

void ir_sil_free(ir_sil *sil)
{
    if (sil == NULL)
        return;
    for (uint32_t i = 0; i < sil->linked.count; i++)
        ir_source_free(sil->linked.items[i]);
    IR_VEC_FREE(&sil->linked);
    ir_module_free(sil->spare);
    set_source(sil, NULL);
    ir_diags_free(&sil->diags);
    free(sil);
}

bool ir_sil_link_file(ir_sil *sil, const char *path)
{
    call c = begin(sil);
    ir_source *source = is_fine(&c) ? copy_file(path, c.diags) : NULL;

    if (source != NULL)
        ir_read_library(c.module, borrow(source), c.diags);
    if (end(&c))
        IR_VEC_PUSH(&sil->linked, source);
    else
        ir_source_free(source);
    return is_fine(&c);
}

bool ir_sil_verify(ir_sil *sil)
{
    call c = begin(sil);
    ir_verify_options options = {.thread_count = ir_processor_count()};

    if (is_fine(&c))
        ir_verify_module(c.module, &options, c.diags);
    spare_module(&c);
    return end(&c);
}

bool ir_sil_differentiate(ir_sil *sil, const char *function, ir_mode mode,
                          const unsigned *parameters, size_t count)
{
    call c = begin(sil);
    ir_indices indices = {parameters, (uint32_t)count};
    ir_diff_request request = {.kind = mode == IR_MODE_FORWARD ? IR_JVP : IR_VJP,
                               .function = function,
                               .parameters = count > 0 ? &indices : NULL};

    if (function == NULL && count > 0)
        ir_diag_error(c.diags, IR_NO_SPAN, "usage", "parameters were chosen, but no function");
    if (function == NULL ? is_fit_to_transform(&c) : is_fit_to_link(&c))
        ir_differentiate(c.module, &request, c.diags);
    return end_with_change(&c);
}

bool ir_sil_optimise(ir_sil *sil)
{
    call c = begin(sil);
    ir_pipeline pipeline = ir_pipeline_for_speed();

    if (is_fit_to_transform(&c))
        ir_optimise(c.module, &pipeline);
    return end_with_change(&c);
}

char *ir_sil_print(ir_sil *sil, size_t *length)
{
    call c = begin(sil);
    ir_buffer text = {0};

    if (is_fine(&c))
        ir_print_module(&text, c.module, NULL);
    spare_module(&c);
    return end_with_text(&c, &text, length);
}

char *ir_sil_emit_c(ir_sil *sil, const char *function, const char *name, size_t *length)
{
    call c = begin(sil);
    ir_cgen_function exported = {.name = name};
    ir_buffer text = {0};

    if (function == NULL)
        ir_diag_error(c.diags, IR_NO_SPAN, "usage", "no function was named");
    else if (is_fit_to_link(&c))
        exported.func = ir_lookup_function(c.module, function, c.diags);
    if (exported.func != NULL)
        ir_generate_c(&(ir_cgen_request){&exported, .function_count = 1}, &text, c.diags);
    return end_with_text(&c, &text, length);
}
