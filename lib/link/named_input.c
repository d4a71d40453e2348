/* Linking what is defined under "inputs". */
#include "base/hash.h"
#include "link/fingerprint.h"
#include "link/formula.h"

/* Besides its arguments, the callback can read the name by which it is asked. */
static const deem_model_input *link_input_with_args(deem_linker *linker, const char *name,
                                                    const deem_model_input *from_game,
                                                    const deem_entry *args, uint32_t arg_count) {
    deem_model_input input = *from_game;
    input.key = deem_hash_text(name);
    input.text = name;
    input.named = true;
    input.definition = deem_hash_add(from_game->key, deem_fingerprint_args(args, arg_count));
    input.args = args;
    input.arg_count = arg_count;
    input.own_name.key = deem_hash_text("deem/input");
    deem_value_wrap(&input.own_name.value, DEEM_TYPE_STRING, (const void *)&name);
    return deem_link_add_input(linker, &input);
}

static void link_named_input(deem_linker *linker, deem_definition *definition) {
    const deem_draft *draft = definition->draft;
    const char *text = deem_draft_text(draft, "input");
    deem_place place = deem_draft_place(draft, "input");
    const deem_model_input *input;
    if (text && *text == '=' && !deem_link_is_registered(linker, DEEM_NAME_INPUT, text)) {
        input = deem_link_new_formula(linker, text, place, definition->name);
        deem_link_note_origin(linker, text, input);
        input = deem_link_check_use(linker, input, text, place, DEEM_USE_INPUT);
    } else {
        input = deem_link_input(linker, text, place, DEEM_USE_INPUT);
    }
    uint32_t arg_count;
    const deem_entry *args = deem_link_args(linker, draft, &arg_count);
    if (!input || !definition->name) {
        return;
    }
    uint64_t hash = deem_hash_add(deem_hash_add(input->kind, input->key),
                                  deem_fingerprint_args(args, arg_count));
    const deem_draft *written_args = deem_draft_child(draft, DEEM_ELEMENT_ARGS);
    if (written_args && (input->kind != DEEM_INPUT_GAME || input->named)) {
        DEEM_LINK_FAULT(linker, written_args->place,
                        "only an input that the game has registered takes \"args\", and %s is "
                        "none; remove them",
                        deem_words_quoted(text).text);
        return;
    }
    definition->linked =
        written_args ? link_input_with_args(linker, definition->name, input, args, arg_count)
                     : input;
    deem_link_publish(linker, deem_hash_text(definition->name), DEEM_MODEL_NAMED_INPUTS,
                      definition->linked);
    deem_link_note_origin(linker, draft, definition->linked);
    deem_link_fingerprint(linker, DEEM_SECTION_INPUTS, definition->name, hash);
}

void deem_link_named_inputs(deem_linker *linker) {
    deem_link_in_order(linker, DEEM_SECTION_INPUTS, link_named_input);
}
