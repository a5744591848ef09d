// From events to a tree of entries. Whatever is folded is freed at once, so memory does not grow
// with the length of a loop. The tree is as deep as calls and loops nest, which LM_MAX_NESTING
// limits, and so that bounds the recursion here.
#include "probe/entries.h"

#include <stdlib.h>
#include <string.h>

// A loop of more than LONG_LOOP steps keeps only its first and last ones.
enum { LONG_LOOP = 8, FIRST_STEPS = 3, LAST_STEPS = 2 };

static size_t free_children(lm_probe_entry *entry) {
    size_t count = 0;
    for (size_t i = 0; i < entry->entries.count; i++)
        count += lm_probe_entry_free(&entry->entries.items[i]);
    free(entry->entries.items);
    memset(&entry->entries, 0, sizeof entry->entries);
    return count;
}

size_t lm_probe_entry_free(lm_probe_entry *entry) {
    const limn_probe_entry *info = &entry->info;
    for (size_t i = 0; i < info->argument_count; i++) free((void *)info->arguments[i].scalars);
    free((void *)info->arguments);
    free((void *)info->value.scalars);
    free((void *)info->name);
    free((void *)info->field);
    return 1 + free_children(entry);
}

const limn_probe_entry *limn_probe_child(const limn_probe_entry *parent, size_t index) {
    const lm_probe_entry *entry = (const lm_probe_entry *)parent;
    return entry && index < entry->entries.count ? &entry->entries.items[index].info : NULL;
}

void lm_probe_builder_free(lm_probe_builder *builder) {
    for (size_t i = 0; i < builder->open.count; i++)
        lm_probe_entry_free(&builder->open.items[i].entry);
    free(builder->open.items);
    free(builder->words.items);
    lm_turns_free(&builder->turns);
}

static lm_probe_entry *innermost(const lm_probe_builder *b) {
    return b->open.count ? &b->open.items[b->open.count - 1].entry : &b->probe->top;
}

// The next two take over the entry, also when memory runs out.
static bool add(lm_probe_builder *b, lm_probe_entry entry) {
    lm_probe_entry *parent = innermost(b);
    parent->info.holds_nan |= entry.info.holds_nan;
    b->count++;
    if (LM_PUSH(parent->entries, entry)) return true;
    lm_probe_entry_free(&entry);
    return false;
}

static bool begin(lm_probe_builder *b, lm_probe_entry entry, bool is_built_in) {
    if (LM_PUSH(b->open, (lm_open_entry){entry, b->shown, 0, is_built_in})) return true;
    lm_probe_entry_free(&entry);
    return false;
}

static bool add_if(lm_probe_builder *b, bool is_kept, lm_probe_entry entry) {
    if (is_kept) return add(b, entry);
    b->count -= lm_probe_entry_free(&entry) - 1;
    return true;
}

static bool shows_all(const lm_probe_builder *b) { return b->probing->flags & LIMN_PROBE_ALL; }

// "light" picks "light.color" and "light[2]" too.
static bool is_picked(const lm_probe_builder *b, const char *name) {
    const char *wanted = b->probing->name;
    return !wanted || (strncmp(name, wanted, strlen(wanted)) == 0 &&
                       strchr(".[", name[strlen(wanted)]) != NULL);
}

static bool keep_value(const lm_probe_builder *b, limn_probe_value *value, const lm_word *words) {
    size_t size = b->probe->names->module->ids[lm_type_of_value(*value)->id].size * sizeof *words;
    limn_scalar *copy = malloc(size);
    value->scalars = copy;
    return copy && memcpy(copy, words, size);
}

// limn starts a function by clearing each scalar of its `out` parameters once.
static bool is_clearing(lm_probe_builder *b, const lm_word *words, uint32_t count) {
    bool clears = count <= b->zeros_due;
    for (uint32_t i = 0; i < count; i++) clears &= words[i].u == 0;
    b->zeros_due = clears ? b->zeros_due - count : 0;
    return clears;
}

static bool assign(lm_probe_builder *b, const lm_event *event, limn_probe_place place) {
    lm_assignee target = lm_assignee_of(b->probe->names, event, b->words.items);
    if (!target.name) return false;
    const lm_word *words = b->words.items + target.index_count;
    lm_probe_entry entry = {
        .info = {LIMN_PROBE_ASSIGNMENT, place, target.name, {.type = &target.type->info}}};
    if (target.is_field && !lm_count_turn(&b->turns, b->probe->names, event, &entry.turn)) {
        lm_probe_entry_free(&entry);
        return false;
    }
    bool is_shown = !is_clearing(b, words, event->count - target.index_count) && place.line;
    b->shown += is_shown;
    if (!is_shown || !is_picked(b, entry.info.name)) return add_if(b, false, entry);
    return add(b, entry) &&
           keep_value(b, &innermost(b)->entries.items[innermost(b)->entries.count - 1].info.value,
                      words);
}

// glslang gives an argument a variable of its own, and writes to that first unless it is `out`.
static bool list_arguments(lm_probe_builder *b, const lm_event *event, lm_probe_entry *entry) {
    const lm_module_names *names = b->probe->names;
    const lm_module *module = names->module;
    const uint32_t *call = module->words + event->instruction;
    const uint32_t *parameter = lm_defining(module, call[3]);
    const lm_word *words = b->words.items;
    b->zeros_due = 0;
    size_t count = lm_word_count(call) - 4;
    if (count == 0) return true;
    limn_probe_value *arguments = calloc(count, sizeof *arguments);
    if (!arguments) return false;
    entry->info.arguments = arguments;
    entry->info.argument_count = count;
    for (uint32_t i = 4; i < lm_word_count(call); i++) {
        parameter = lm_next_parameter(parameter);
        uint32_t type = lm_value_type(module, call[i]);
        arguments[i - 4] =
            (limn_probe_value){&names->types[type].info, NULL, lm_name_of(module, parameter[2])};
        if (module->ids[call[i]].first_use == event->instruction && lm_is_made_up(module, call[i]))
            b->zeros_due += module->ids[type].size;
        else if (!keep_value(b, &arguments[i - 4], words))
            return false;
        words += module->ids[type].size;
    }
    return true;
}

// A call that limn wrote, such as that of mainImage, is shown at the function's definition.
static bool begin_call(lm_probe_builder *b, const lm_event *event, limn_probe_place place) {
    const lm_module_names *names = b->probe->names;
    uint32_t callee = names->module->words[event->instruction + 3];
    lm_probe_entry call = {.info = {LIMN_PROBE_CALL,
                                    place.line ? place : lm_function_place(names, callee),
                                    .name = strdup(names->functions[callee])}};
    b->shown += call.info.place.line > 0;
    return begin(b, call, lm_is_built_in(names, callee)) && call.info.name &&
           list_arguments(b, event, innermost(b));
}

static bool end_call(lm_probe_builder *b) {
    lm_open_entry call = b->open.items[--b->open.count];
    if (call.is_built_in && !shows_all(b) && !call.entry.info.holds_nan)
        b->count -= free_children(&call.entry);
    bool is_wanted = call.entry.entries.count > 0 || is_picked(b, call.entry.info.name);
    for (size_t i = 0; !call.is_built_in && i < call.entry.info.argument_count; i++)
        is_wanted |= is_picked(b, call.entry.info.arguments[i].name);
    return add_if(b, is_wanted && call.entry.info.place.line, call.entry);
}

static bool add_return(lm_probe_builder *b, const lm_event *event, limn_probe_place place) {
    const lm_module_names *names = b->probe->names;
    limn_probe_value value = {0};
    if (event->count) value.type = &names->types[names->module->ids[event->function].type].info;
    size_t depth = b->open.count;
    while (depth && b->open.items[depth - 1].entry.info.kind != LIMN_PROBE_CALL) depth--;
    if (depth && value.type) {
        limn_probe_value *result = &b->open.items[depth - 1].entry.info.value;
        *result = value;
        if (!keep_value(b, result, b->words.items)) return false;
    }
    b->shown += place.line > 0;
    if (!place.line || b->probing->name) return true;
    return (!value.type || keep_value(b, &value, b->words.items)) &&
           add(b, (lm_probe_entry){.info = {LIMN_PROBE_RETURN, place, .value = value}});
}

static void fold_middle(lm_probe_builder *b, lm_probe_entry *loop) {
    lm_probe_entry *entries = loop->entries.items;
    size_t kept = FIRST_STEPS;
    for (size_t i = FIRST_STEPS; i < loop->entries.count; i++) {
        lm_probe_entry next = entries[i];
        if (next.info.kind == LIMN_PROBE_STEP && !next.info.holds_nan &&
            i + LAST_STEPS < loop->entries.count) {
            b->count -= free_children(&next);
            next = (lm_probe_entry){.info = {LIMN_PROBE_FOLD, loop->info.place, .number = 1}};
        }
        if (next.info.kind == LIMN_PROBE_FOLD && entries[kept - 1].info.kind == LIMN_PROBE_FOLD) {
            entries[kept - 1].info.number += next.info.number;
            b->count--;
        } else {
            entries[kept++] = next;
        }
    }
    loop->entries.count = kept;
}

// The last run of a loop's header often only leaves the loop, and then does not count as a step.
static bool end_step(lm_probe_builder *b) {
    if (innermost(b)->info.kind != LIMN_PROBE_STEP) return true;
    lm_open_entry step = b->open.items[--b->open.count], *loop = &b->open.items[b->open.count - 1];
    if (b->shown > step.shown_before) step.entry.info.number = ++loop->entry.info.number;
    if (step.entry.entries.count == 0) return add_if(b, false, step.entry);
    if (!add(b, step.entry)) return false;
    if (++loop->kept_steps > LONG_LOOP && !shows_all(b)) fold_middle(b, &loop->entry);
    return true;
}

static bool end_loop(lm_probe_builder *b) {
    lm_probe_entry loop = b->open.items[--b->open.count].entry;
    return add_if(b, loop.entries.count > 0, loop);
}

static lm_probe_entry entry_at(limn_probe_kind kind, limn_probe_place place) {
    return (lm_probe_entry){.info = {.kind = kind, .place = place}};
}

static bool take_event(lm_probe_builder *b, const lm_event *event) {
    limn_probe_place place = lm_event_place(b->probe->names, event);
    switch (event->kind) {
    case LM_EVENT_ASSIGNMENT: return assign(b, event, place);
    case LM_EVENT_CALL: return begin_call(b, event, place);
    case LM_EVENT_RETURN: return add_return(b, event, place);
    case LM_EVENT_CALL_END: return end_call(b);
    case LM_EVENT_LOOP: return begin(b, entry_at(LIMN_PROBE_LOOP, place), false);
    case LM_EVENT_STEP: return end_step(b) && begin(b, entry_at(LIMN_PROBE_STEP, place), false);
    case LM_EVENT_LOOP_END: return end_step(b) && end_loop(b);
    default: b->shown++; return add(b, entry_at(LIMN_PROBE_DISCARD, place));
    }
}

static bool add_nan_if_due(lm_probe_builder *b, const lm_walk *walk) {
    if (!b->probe->info.nan || walk->moment != b->nan_moment) return true;
    b->shown++;
    return add(
        b, (lm_probe_entry){.info = {LIMN_PROBE_NAN, b->probe->birth.place, .holds_nan = true}});
}

bool lm_probe_builder_visit(void *user, const lm_walk *walk, const lm_event *event,
                            limn_error *error) {
    lm_probe_builder *b = user;
    if (!LM_RESERVE(b->words, event->count + 1)) return lm_fail_memory(error);
    for (uint32_t i = 0; i < event->count; i++)
        b->words.items[i] = lm_walk_value(walk, walk->journal->nodes.items[event->first + i]);
    if (!add_nan_if_due(b, walk) || !take_event(b, event)) return lm_fail_memory(error);
    return b->count <= LIMN_MAX_PROBE_ENTRIES ||
           lm_fail(error, LIMN_ERROR_LIMIT,
                   "the probe is past the limit of %d entries; pick out a name",
                   LIMN_MAX_PROBE_ENTRIES);
}

// Only now is it known which turn was each line's last.
static bool name_fields(const lm_probe_builder *b, lm_probe_entry *entry) {
    if (entry->turn.number &&
        !(entry->info.field = lm_field_of_turn(&b->turns, b->probe->names, entry->turn)))
        return false;
    for (size_t i = 0; i < entry->entries.count; i++)
        if (!name_fields(b, &entry->entries.items[i])) return false;
    return true;
}

bool lm_probe_builder_finish(lm_probe_builder *builder, const lm_walk *walk, limn_error *error) {
    bool ok = add_nan_if_due(builder, walk);
    while (ok && builder->open.count)
        ok = innermost(builder)->info.kind == LIMN_PROBE_CALL
                 ? end_call(builder)
                 : end_step(builder) && end_loop(builder);
    return (ok && name_fields(builder, &builder->probe->top)) || lm_fail_memory(error);
}
