/* Diagnostics for programs: JSON Lines and SARIF 2.1.0. */
#include <ctype.h>

#include "config.h"
#include "tools/json.h"
#include "tools/report.h"
#include "verifier/rules.h"

static json_t *positioned_message(const ir_diag *diag)
{
    return json_pack("{s:o, s:I, s:I, s:o}", "file", tool_json_string(diag->file), "line",
                     (json_int_t)diag->line, "column", (json_int_t)diag->column, "message",
                     tool_json_string(diag->message));
}

void tool_print_json_line(const tool_reporter *reporter, const ir_diag *diag, ir_buffer *out)
{
    json_t *object = positioned_message(diag);
    json_t *notes = json_array();

    for (const ir_diag *note = diag->next_note; note != NULL; note = note->next_note)
        json_array_append_new(notes, positioned_message(note));
    json_object_set_new(object, "severity", json_string(ir_severity_name(diag->severity)));
    json_object_set_new(object, "rule", tool_json_string(diag->rule));
    json_object_set_new(object, "function", tool_json_string(diag->function));
    json_object_set_new(object, "notes", notes);
    if (reporter->dump != NULL)
        tool_json_add_dump(object, reporter->dump);
    tool_json_print(out, object);
}

static json_t *uri_of(const char *path)
{
    ir_buffer uri = {0};

    ir_buffer_add_string(&uri, path[0] == '/' ? "file://" : "");
    for (; *path != '\0'; path++) {
        if (isalnum((unsigned char)*path) || strchr("/-._~", *path) != NULL)
            ir_buffer_add_char(&uri, *path);
        else
            ir_buffer_printf(&uri, "%%%02X", (unsigned char)*path);
    }
    json_t *string = json_string(uri.text);

    ir_buffer_free(&uri);
    return string;
}

static uint32_t count_characters(const char *text, uint32_t length)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < length; i++)
        count += !ir_is_utf8_continuation(text[i]);
    return count;
}

/* SARIF's columns count characters. What was cut from the start of a long line is taken as ASCII.
 */
static json_t *region_of(const ir_diag *diag)
{
    const ir_excerpt *excerpt = &diag->excerpt;
    json_int_t start =
        diag->column - excerpt->mark_offset + count_characters(excerpt->text, excerpt->mark_offset);
    json_int_t end =
        start + count_characters(excerpt->text + excerpt->mark_offset, excerpt->mark_length);

    return json_pack("{s:I, s:I, s:I}", "startLine", (json_int_t)diag->line, "startColumn", start,
                     "endColumn", end);
}

static json_t *location_of(const ir_diag *diag)
{
    if (diag->file == NULL)
        return json_object();
    return json_pack("{s:{s:{s:o}, s:o}}", "physicalLocation", "artifactLocation", "uri",
                     uri_of(diag->file), "region", region_of(diag));
}

static json_t *message_of(const ir_diag *diag)
{
    return json_pack("{s:o}", "text", tool_json_string(diag->message));
}

static json_t *notes_of(const ir_diag *diag)
{
    json_t *notes = json_array();

    for (const ir_diag *note = diag->next_note; note != NULL; note = note->next_note) {
        json_t *location = location_of(note);

        json_object_set_new(location, "id", json_integer((json_int_t)json_array_size(notes)));
        json_object_set_new(location, "message", message_of(note));
        json_array_append_new(notes, location);
    }
    return notes;
}

static json_t *results_of(tool_reporter *reporter)
{
    if (reporter->sarif_results == NULL)
        reporter->sarif_results = json_array();
    return reporter->sarif_results;
}

void tool_add_sarif_result(tool_reporter *reporter, const ir_diag *diag)
{
    json_t *location = location_of(diag);

    if (diag->function != NULL)
        json_object_set_new(location, "logicalLocations",
                            json_pack("[{s:s, s:o}]", "kind", "function", "decoratedName",
                                      tool_json_string(diag->function)));
    json_array_append_new(results_of(reporter),
                          json_pack("{s:s*, s:s, s:o, s:[o], s:o}", "ruleId", diag->rule, "level",
                                    ir_severity_name(diag->severity), "message", message_of(diag),
                                    "locations", location, "relatedLocations", notes_of(diag)));
}

static json_t *descriptor_of(const char *name)
{
    ir_rule rule = ir_rule_find(name);

    if (rule == IR_RULE_COUNT)
        return json_pack("{s:s}", "id", name);
    const ir_rule_info *info = ir_rule_describe(rule);

    return json_pack("{s:s, s:{s:s}, s:{s:s}, s:{s:[s]}}", "id", name, "shortDescription", "text",
                     info->summary, "help", "text", info->explanation, "properties", "tags",
                     info->family);
}

/* The rules that the results break, each once. Each result gets the index of its own. */
static json_t *rules_of(json_t *results)
{
    json_t *rules = json_array(), *indices = json_object();

    for (size_t i = 0; i < json_array_size(results); i++) {
        json_t *result = json_array_get(results, i);
        const char *name = json_string_value(json_object_get(result, "ruleId"));

        if (name == NULL)
            continue;
        if (json_object_get(indices, name) == NULL) {
            json_object_set_new(indices, name, json_integer((json_int_t)json_array_size(rules)));
            json_array_append_new(rules, descriptor_of(name));
        }
        json_object_set(result, "ruleIndex", json_object_get(indices, name));
    }
    json_decref(indices);
    return rules;
}

void tool_print_sarif(tool_reporter *reporter, bool ran_to_the_end, ir_buffer *out)
{
    static const char schema[] = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/"
                                 "schemas/sarif-schema-2.1.0.json";
    json_t *driver = json_pack("{s:s, s:s, s:o}", "name", reporter->program, "version",
                               PACKAGE_VERSION, "rules", rules_of(results_of(reporter)));
    json_t *run = json_pack("{s:{s:o}, s:[{s:b}], s:s, s:o}", "tool", "driver", driver,
                            "invocations", "executionSuccessful", ran_to_the_end, "columnKind",
                            "unicodeCodePoints", "results", results_of(reporter));

    reporter->sarif_results = NULL;
    tool_json_print(
        out, json_pack("{s:s, s:s, s:[o]}", "$schema", schema, "version", "2.1.0", "runs", run));
}
