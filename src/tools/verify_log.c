/* Later passes renumber values and move code, so a fault is known again by its function, its rule
 * and its message without numbers. One that goes away and comes back is a new one. */
#include "tools/verify_log.h"

#include <ctype.h>

#include "base/map.h"

typedef struct fault {
    uint64_t version;   /* of its function, in which it was last seen */
    uint32_t count;     /* of such faults in that version */
    uint32_t old_count; /* in the version before */
} fault;

typedef struct memory {
    ir_names *names;
    ir_map versions; /* by function: how many the log has shown */
    ir_map faults;
    ir_arena arena;
    ir_buffer text;
} memory;

void tool_drop_disabled_warnings(ir_diags *diags, const ir_verify_options *settings)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < diags->list.count; i++) {
        ir_diag *diag = diags->list.items[i];
        ir_rule rule =
            diag->severity == IR_SEVERITY_WARNING ? ir_rule_find(diag->rule) : IR_RULE_COUNT;

        if (rule == IR_RULE_COUNT || !settings->is_disabled[rule])
            diags->list.items[kept++] = diag;
    }
    diags->list.count = kept;
}

static uint64_t *version_of(memory *m, const char *function)
{
    return ir_map_slot(&m->versions,
                       ir_map_key(ir_intern_string(m->names, function != NULL ? function : "")));
}

static fault *fault_of(memory *m, const ir_diag *diag)
{
    ir_buffer_clear(&m->text);
    ir_buffer_printf(&m->text, "%s %s ", diag->function != NULL ? diag->function : "", diag->rule);
    for (const char *at = diag->message; *at != '\0'; at++) {
        if (strncmp(at, "@opened(", strlen("@opened(")) == 0 && strchr(at, ',') != NULL)
            at = strchr(at, ','); /* past a UUID */
        if (!isdigit((unsigned char)*at))
            ir_buffer_add_char(&m->text, *at);
    }
    uint64_t *slot = ir_map_slot(&m->faults, ir_map_key(ir_intern_string(m->names, m->text.text)));

    if (*slot == 0)
        *slot = ir_map_key(IR_NEW(&m->arena, fault, 1));
    return ir_map_pointer(*slot);
}

static bool is_new(memory *m, const ir_diag *diag)
{
    uint64_t version = *version_of(m, diag->function);
    fault *known = fault_of(m, diag);

    if (known->version != version) {
        bool has_lasted = known->version + 1 == version || diag->function == NULL;

        *known = (fault){version, .old_count = has_lasted ? known->count : 0};
    }
    return ++known->count > known->old_count;
}

static void name_pass(memory *m, ir_diags *diags, ir_diag *diag, const ir_dump *dump)
{
    bool is_first = diag->function != NULL && *version_of(m, diag->function) == 1;

    ir_buffer_clear(&m->text);
    ir_banner_print(&m->text, &dump->banner);
    if (m->text.length == 0 || strcmp(diag->rule, "not-sil") == 0)
        return;
    for (diags->newest = diag; diags->newest->next_note != NULL;)
        diags->newest = diags->newest->next_note;
    ir_diag_note(diags, IR_NO_SPAN, "this first appears %s: dump %u%s", m->text.text, dump->number,
                 is_first ? ", the function's first, so an earlier pass may be at fault" : "");
}

static void keep_new_faults(memory *m, ir_diags *diags, const ir_dump *dump)
{
    uint32_t kept = 0;

    ++*version_of(m, NULL);
    for (uint32_t i = 0; i < dump->pieces.count; i++)
        if (dump->pieces.items[i].kind == IR_PIECE_FUNCTION && dump->pieces.items[i].has_body)
            ++*version_of(m, dump->pieces.items[i].key);
    for (uint32_t i = 0; i < diags->list.count; i++) {
        ir_diag *diag = diags->list.items[i];

        if (is_new(m, diag)) {
            name_pass(m, diags, diag, dump);
            diags->list.items[kept++] = diag;
        }
    }
    diags->list.count = kept;
}

void tool_verify_log(tool *t, ir_log *log, const ir_verify_options *settings, bool copies)
{
    ir_dump_reader reader = {.name = ir_log_name(log),
                             .options = {t->thread_count, .keeps_sound_functions = true}};
    ir_verify_options checking = *settings;
    memory m = {.names = ir_names_new()};

    for (const ir_dump *dump; (dump = ir_log_next(log, t->diags)) != NULL;) {
        tool_drop_disabled_warnings(t->diags, settings);
        tool_report(t);
        ir_module *module = ir_read_dump(&reader, dump, t->diags);

        tool_drop_disabled_warnings(t->diags, settings);
        checking.is_fragment = !dump->has_stage || dump->is_cut_off;
        if (module != NULL)
            ir_verify_module(module, &checking, t->diags);
        keep_new_faults(&m, t->diags, dump);
        t->reporter.dump = dump;
        tool_report(t);
        t->reporter.dump = NULL;
        for (uint32_t i = 0; copies && i < dump->pieces.count; i++)
            ir_buffer_add_string(&t->output, ir_buffer_text(&dump->pieces.items[i].passage.text));
    }
    ir_log_report(log, t->diags);
    ir_dump_reader_free(&reader);
    ir_names_free(m.names);
    ir_map_free(&m.versions);
    ir_map_free(&m.faults);
    ir_arena_free(&m.arena);
    ir_buffer_free(&m.text);
}
