#include "studio/draft.h"

#include "studio/text_file.h"
#include "support/console.h"
#include <string.h>

static const deem_text *text_at(const draft_files *self, size_t index) {
    return (const deem_text *)self->texts.items + index;
}

static deem_text *add_file(draft_files *self, const char *path) {
    text_set_add(&self->paths, path);
    deem_text *text = array_push(&self->texts, sizeof *text);
    *text = new_text();
    return text;
}

/* Even an empty text then has bytes. */
static void set_text(deem_text *text, const char *bytes, size_t size) {
    deem_text_add(text, " ");
    deem_text_clear(text);
    deem_text_add_bytes(text, bytes, size);
}

draft_files draft_files_copy(const draft_files *self) {
    draft_files copy = {0};
    for (size_t i = 0; i < self->texts.count; i++) {
        deem_text *text = add_file(&copy, text_set_at(&self->paths, i));
        if (text_at(self, i)->bytes) {
            set_text(text, text_at(self, i)->bytes, text_at(self, i)->length);
        }
    }
    return copy;
}

void draft_files_free(draft_files *self) {
    for (size_t i = 0; i < self->texts.count; i++) {
        deem_text_free((deem_text *)self->texts.items + i);
    }
    deem_array_free(&self->texts, &command_allocator, sizeof(deem_text));
    text_set_free(&self->paths);
}

static const void *read_kept(void *user, const char *path, size_t *size) {
    const draft_files *self = user;
    const char *known = text_set_find(&self->paths, path);
    for (size_t i = 0; known && i < self->texts.count; i++) {
        if (text_set_at(&self->paths, i) == known) {
            *size = text_at(self, i)->length;
            return text_at(self, i)->bytes;
        }
    }
    return NULL;
}

game_files draft_files_for_game(draft_files *self) {
    return (game_files){read_kept, self};
}

typedef struct draft_source {
    model_folder *folder;
    const deem_json *texts;
    draft_files *fetched;
    deem_faults withheld; /* each file that is not given though it may exist, with the reason */
} draft_source;

/* Leaves the text with no bytes if the file is missing. Returns why else it has none, or NULL. */
static const char *fetch_text(const draft_source *source, const char *path, deem_text *text) {
    const deem_json *drafted = deem_json_member(source->texts, path);
    if (drafted) {
        set_text(text, drafted->string, strlen(drafted->string));
        return NULL;
    }
    text_file file;
    text_file_read(&file, path);
    const char *found = deem_text_string(&file.text);
    bool is_blank = strspn(found, " \t\n") == file.text.length;
    if (!file.unreadable && is_blank && strcmp(path, source->folder->model) == 0) {
        set_text(text, "{}", 2);
    } else if (file.exists && !file.unreadable) {
        set_text(text, found, file.text.length);
    }
    const char *unreadable = file.unreadable;
    text_file_free(&file);
    return unreadable;
}

static const void *read_or_fetch(void *user, const char *path, size_t *size) {
    draft_source *source = user;
    if (!text_set_find(&source->fetched->paths, path)) {
        const char *why = folder_admit_include(source->folder, path)
                              ? fetch_text(source, path, add_file(source->fetched, path))
                              : "the studio opens only .json files inside the model's folder, and "
                                "what the model included at the start; save, and start it again";
        if (why) {
            deem_faults_add(&source->withheld, (deem_place){.file = path}, "%s", why);
        }
    }
    return read_kept(source->fetched, path, size);
}

/* A hook can tell a load only that a file is missing, so the true cause is put in afterwards. */
static void give_true_causes(deem_faults *faults, const draft_source *source) {
    deem_text text = new_text();
    for (size_t i = 0; i < source->withheld.count; i++) {
        const deem_fault *withheld = &source->withheld.items[i];
        deem_text_clear(&text);
        if (strcmp(withheld->file, source->folder->model) == 0) {
            deem_text_add(&text, "cannot read it: ");
        } else {
            deem_text_format(&text, "cannot include \"%s\": ", withheld->file);
        }
        size_t start = text.length;
        deem_text_add(&text, withheld->message);
        for (size_t j = 0; j < faults->count; j++) {
            if (strncmp(faults->items[j].message, text.bytes, start) == 0) {
                faults->items[j].message = deem_arena_copy_text(&faults->arena, text.bytes);
            }
        }
    }
    deem_text_free(&text);
}

static model_draft *load_draft(draft_source *source) {
    model_draft *draft = deem_allocate_zeroed(&command_allocator, 1, sizeof *draft);
    deem_faults_init(&draft->faults, &command_allocator);
    deem_faults_init(&source->withheld, &command_allocator);
    source->fetched = &draft->files;
    const console_listener *outer = console_redirect(&(console_listener){.heard = &draft->faults});
    draft->game =
        game_open_files(&(game_files){read_or_fetch, source}, source->folder->model, 0, NULL);
    console_redirect(outer);
    give_true_causes(&draft->faults, source);
    deem_faults_free(&source->withheld);
    return draft;
}

static void destroy_draft(model_draft *draft) {
    if (!draft) {
        return;
    }
    if (draft->game) {
        game_close(draft->game);
    }
    effect_free(&draft->effect);
    draft_files_free(&draft->files);
    deem_faults_free(&draft->faults);
    deem_release(&command_allocator, draft, sizeof *draft);
}

void drafts_free(draft_cache *self) {
    for (size_t i = 0; i < KEPT_DRAFTS; i++) {
        destroy_draft(self->kept[i]);
    }
}

/* Whether a load would now find the texts that this draft was loaded from. `now` gathers those that
   have been fetched for the purpose. */
static bool is_current(model_draft *draft, const draft_source *source, draft_files *now) {
    for (size_t i = 0; i < draft->files.texts.count; i++) {
        const char *path = text_set_at(&draft->files.paths, i);
        if (!text_set_find(&now->paths, path)) {
            fetch_text(source, path, add_file(now, path));
        }
        const deem_text *was = text_at(&draft->files, i);
        size_t size = 0;
        const void *bytes = read_kept(now, path, &size);
        if (!bytes != !was->bytes || size != was->length ||
            (bytes && memcmp(bytes, was->bytes, size) != 0)) {
            return false;
        }
    }
    return true;
}

model_draft *drafts_get(draft_cache *self, model_folder *folder, const deem_json *texts) {
    draft_source source = {.folder = folder, .texts = texts};
    draft_files now = {0};
    size_t at = 0;
    while (at < KEPT_DRAFTS && !(self->kept[at] && is_current(self->kept[at], &source, &now))) {
        at++;
    }
    draft_files_free(&now);
    if (at == KEPT_DRAFTS) {
        destroy_draft(self->kept[--at]);
        self->kept[at] = load_draft(&source);
    }
    model_draft *found = self->kept[at];
    for (; at > 0; at--) {
        self->kept[at] = self->kept[at - 1];
    }
    self->kept[0] = found;
    return found;
}

model_draft *drafts_last_judged(const draft_cache *self) {
    model_draft *last = self->kept[0];
    for (size_t i = 1; i < KEPT_DRAFTS && self->kept[i]; i++) {
        last = self->kept[i]->effect.asked_at > last->effect.asked_at ? self->kept[i] : last;
    }
    return last;
}
