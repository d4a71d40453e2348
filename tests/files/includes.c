/* Which files a load reads, through the hook and from the file system. */
#include "suites.h"
#include <sys/stat.h>
#include <unistd.h>

static const struct {
    const char *includer;
    const char *written;
    const char *asked;
} paths[] = {
    {"main.json", "x.json", "x.json"},
    {"./a//main.json", "./x.json", "a/x.json"},
    {"a b/c/main.json", "../d/x.json", "a b/d/x.json"},
    {"a/main.json", "../../../x.json", "../../x.json"},
    {"../main.json", "../x.json", "../../x.json"},
    {"a/main.json", "b\\\\x.json", "a/b/x.json"},
    {"a/main.json", "..x/x..json", "a/..x/x..json"},
    {"a/main.json", "/b/../x.json", "/x.json"},
    {"/main.json", "x.json", "/x.json"},
    {"a/main.json", "C:\\\\ai\\\\x.json", "C:/ai/x.json"},
    {"//server/ai/main.json", "x.json", "//server/ai/x.json"},
    {"pack://ai/main.json", "../x.json", "pack://x.json"},
};

START_TEST(an_include_is_relative_to_its_file_and_normalised) {
    char more[128];
    (void)snprintf(more, sizeof more, "{'include': ['%s']}", paths[_i].written);
    game_save(&world, paths[_i].includer, more);
    save_constant(paths[_i].asked, "c", "0.25", "");
    REQUIRE_OK(ai, deem_load_file(ai, paths[_i].includer));
    ck_assert_float_eq(middle_of("c"), 0.25F);
}
END_TEST

START_TEST(a_file_is_read_once_however_it_is_spelt) {
    game_save(&world, "main.json", "{'include': ['a/left.json', 'a/../a/./both.json']}");
    game_save(&world, "a/left.json", "{'include': ['both.json', './both.json']}");
    save_constant("a/both.json", "c", "0.25", "");
    REQUIRE_OK(ai, deem_load_file(ai, "main.json"));
    ck_assert_uint_eq(world.reads, 3);
}
END_TEST

START_TEST(two_sources_may_include_one_file) {
    save_constant("shared.json", "c", "0.25", "");
    REQUIRE_OK(ai, try_load_json(ai, "a/one.json", "{'include': ['../shared.json']}"));
    REQUIRE_OK(ai, try_load_json(ai, "two.json", "{'include': ['shared.json']}"));
    save_constant("./shared.json", "c", "0.75", "");
    REQUIRE_OK(ai, deem_load_file(ai, "./shared.json"));
    ck_assert_float_eq(middle_of("c"), 0.75F);
}
END_TEST

START_TEST(a_cycle_is_refused_with_its_files) {
    game_save(&world, "./main.json", "{'include': ['a/b.json']}");
    game_save(&world, "a/b.json", "{'include': ['../main.json']}");
    REQUIRE_REFUSAL(deem_load_file(ai, "./main.json"),
                    "a/b.json:1:14: the includes form a cycle; remove one of them: ./main.json -> "
                    "a/b.json -> main.json");
}
END_TEST

START_TEST(names_that_a_missing_file_may_define_are_not_faults_too) {
    game_save(&world, "main.json",
              "{'include': ['gone.json'], 'considerations': {'a': {'input': 'x', 'curve': 'c'}}}");
    REQUIRE_REFUSAL(
        deem_load_file(ai, "main.json"),
        "main.json:1:14: cannot include 'gone.json': there is no such file; check the path");
}
END_TEST

/* The includer's definitions are read after its includes, which take the place of its bytes. */
START_TEST(a_formula_keeps_its_columns_in_a_file_that_includes_another) {
    char other[200];
    (void)snprintf(other, sizeof other, "{%150s}", "");
    const char *includer =
        "{'include': ['included.json'], 'inputs': {'x': '= \\u0031 + nothing(1)'}}";
    char scratch[] = "files-XXXXXX";
    REQUIRE(mkdtemp(scratch) && chdir(scratch) == 0);
    if (_i == 0) {
        game_save(&world, "includer.json", includer);
        game_save(&world, "included.json", other);
    } else {
        use_real_files();
        write_real_file("includer.json", includer);
        write_real_file("included.json", other);
    }
    REQUIRE(deem_load_file(ai, "includer.json") == DEEM_ERROR_MODEL);
    (void)remove("includer.json");
    (void)remove("included.json");
    REQUIRE(chdir("..") == 0 && rmdir(scratch) == 0);
    REQUIRE_MSG(strstr(deem_error_text(ai), "includer.json:1:60: "), "%s", deem_error_text(ai));
}
END_TEST

static const void *meddle(void *user, const char *path, size_t *size) {
    (void)user;
    REQUIRE(deem_load_file(ai, path) == DEEM_ERROR_BUSY);
    REQUIRE(deem_load_source(ai, deem_source_create(ai, path)) == DEEM_ERROR_BUSY);
    REQUIRE(deem_load_changes(ai, NULL) == DEEM_ERROR_BUSY);
    REQUIRE(deem_tick(ai, 1) == DEEM_ERROR_BUSY);
    REQUIRE(deem_reasoner_destroy(ai) == DEEM_ERROR_BUSY);
    *size = 2;
    return "{}";
}

START_TEST(the_hook_cannot_change_the_reasoner) {
    deem_reasoner_destroy(ai);
    ai = deem_reasoner_create(&(deem_config){DEEM_SIZE(deem_config), .read_file = meddle});
    REQUIRE_OK(ai, deem_load_file(ai, "main.json"));
    REQUIRE_OK(ai, deem_load_changes(ai, NULL));
}
END_TEST

#define FOLDER "\xc3\x9c\xe8\xbf\x91 %s #1 \\ (copy)"

START_TEST(a_folder_may_have_any_name_but_is_no_model) {
    char scratch[] = "files-XXXXXX";
    REQUIRE(mkdtemp(scratch) && chdir(scratch) == 0 && mkdir(FOLDER, 0700) == 0);
    write_real_file(FOLDER "/main.json", "{'include': ['c.json']}");
    write_real_file(FOLDER "/c.json", "{'curves': {'c': {'type': 'linear'}}}");
    use_real_files();
    REQUIRE_OK(ai, deem_load_file(ai, FOLDER "/main.json"));
    ck_assert_float_eq(middle_of("c"), 0.5F);
    REQUIRE_REFUSAL(deem_load_file(ai, FOLDER),
                    FOLDER ": cannot read it: it is a folder; name a file in it");
    REQUIRE_REFUSAL(deem_load_file(ai, "gone.json"),
                    "gone.json: cannot read it: there is no such file; check the path");
    REQUIRE(remove(FOLDER "/main.json") == 0 && remove(FOLDER "/c.json") == 0);
    REQUIRE(rmdir(FOLDER) == 0 && chdir("..") == 0 && rmdir(scratch) == 0);
}
END_TEST

void add_include_suite(SRunner *runner) {
    TCase *tests = add_game_suite(runner, "includes");
    tcase_add_loop_test(tests, an_include_is_relative_to_its_file_and_normalised, 0,
                        (int)COUNT_OF(paths));
    tcase_add_test(tests, a_file_is_read_once_however_it_is_spelt);
    tcase_add_test(tests, two_sources_may_include_one_file);
    tcase_add_test(tests, a_cycle_is_refused_with_its_files);
    tcase_add_test(tests, names_that_a_missing_file_may_define_are_not_faults_too);
    tcase_add_loop_test(tests, a_formula_keeps_its_columns_in_a_file_that_includes_another, 0, 2);
    tcase_add_test(tests, the_hook_cannot_change_the_reasoner);
    tcase_add_test(tests, a_folder_may_have_any_name_but_is_no_model);
}
