/* Lines, words, the game's own commands, and the editor. */
#include "terminal.h"

typedef struct mark {
    const char *key;
    int32_t value;
} mark;

typedef struct lens {
    int32_t zoom;
    int32_t zone;
} lens;

typedef struct camera {
    lens lens;
    int32_t path[2];
    mark marks[3];
    uint8_t mark_count;
} camera;

DP_STRUCT(lens, DP_FIELD(lens, zoom), DP_FIELD(lens, zone));
DP_STRUCT(camera, DP_FIELD(camera, lens, DP_AS(lens)), DP_ARRAY(camera, path),
          DP_DICT(camera, marks, mark_count, mark));

static char heard[80];

static dp_status run_say(dp_console *console, void *context)
{
    char *to = context;
    for (const char *word; (word = dp_console_word(console)); *to++ = '|')
        while (*word)
            *to++ = *word++;
    *to = '\0';
    return DP_OK;
}

static dp_status run_stall(dp_console *console, void *context)
{
    (void)context;
    dp_console_print(console, "half a line");
    return dp_console_word(console) ? dp_console_fail(console, DP_FULL, "no fuel") : DP_STALE;
}

static dp_status run_lap(dp_console *console, void *context)
{
    (void)context;
    dp_console_print(console, "lap 2");
    return DP_OK;
}

static const dp_command own_commands[] = {
    {"say", "WORD [WORD...]", "keep the words", run_say},
    {"pair", "A [B]", NULL, run_say},
    {"stall", "[WHY]", "fail", run_stall},
    {"lap", NULL, "print the lap", run_lap},
    {0},
};

static DP_MANAGER(ports, 8, 0);
static DP_CONSOLE(console, 32, 128, dp_get_commands, own_commands);

static void begin(bool is_terminal)
{
    static camera chase = {{1, 2}, {3, 4}, {{"pit", 5}, {"turn 1", 6}, {"turn 2", 7}}, 3};
    static int32_t numbers[3];
    (void)dp_register(&ports, DP_NAME("cam/chase"), camera, &chase);
    (void)dp_register(&ports, DP_NAME("cam/count"), int32_t, &numbers[0]);
    (void)dp_register(&ports, DP_NAME("ag systems"), int32_t, &numbers[1]);
    heard[0] = '\0';
    connect_to(&console, &ports,
               &(dp_console_options){.is_terminal = is_terminal, .context = heard});
}

static const char *hear(const char *keys)
{
    heard[0] = '\0';
    ask(keys);
    return heard;
}

TEST(any_line_end_ends_one_line)
{
    begin(false);
    assert_reply("lap\nlap\rlap\r\n\r\n\n \t\n# lap\n", "lap 2\nlap 2\nlap 2\n");
    assert_true(dp_console_feed(&console, "lap\r\0lap\r\0", 10));
    assert_reply("lap", "lap 2\nlap 2\n");
    dp_console_finish(&console);
    dp_console_finish(&console);
    assert_reply("lap\n", "lap 2\n");
}

TEST(words_may_be_quoted)
{
    begin(false);
    assert_string_equal(hear("  SAY a\t b  \n"), "a|b|");
    assert_string_equal(hear("say \"a b\" t:\"c d\" \"\"\n"), "a b|t:c d||");
    assert_string_equal(hear("say \"\\\"\\\\\\n\\t\\u001b\" a\\b\n"), "\"\\\n\t\033|a\\b|");
    assert_refused("pair \"a b\n", "quote");
}

TEST(the_usage_sets_the_number_of_words)
{
    begin(false);
    assert_refused("pair\n", "usage: pair A [B]");
    assert_string_equal(hear("pair 1\n"), "1|");
    assert_string_equal(hear("pair 1 2\n"), "1|2|");
    assert_refused("pair 1 2 3\n", "usage");
    assert_refused("lap 1\n", "usage");
    assert_string_equal(hear("say 1 2 3 4\n"), "1|2|3|4|");
}

TEST(a_failure_is_one_line_of_its_own)
{
    begin(false);
    assert_reply("stall\n", "half a line\nerror: its target is gone\n");
    assert_contains(ask("stall 1\n"), DP_CONFIG_MESSAGES ? "\nerror: no fuel\n" : "\nerror: ");
    assert_refused("lsit\n", "did you mean \"list\"");
    assert_refused("set a b c d e f\n", "no command");
    assert_refused("frobnicate\n", "try help");
}

TEST(a_bad_line_is_refused_whole)
{
    begin(false);
    assert_string_equal(hear("say 1234567890123456789012345678\n"),
                        "1234567890123456789012345678|");
    assert_refused("say 12345678901234567890123456789\n", "longer than 32");
    assert_refused("say 1234567890123456789012345678    lap\n", "longer than 32");
    dp_console_feed(&console, "lap\0 x", 6);
    assert_refused("\n", "NUL");
    assert_reply("lap\n", "lap 2\n");
}

TEST(help_lists_what_is_linked)
{
    begin(false);
    const char *help = ask("help\n");
    assert_contains(help, "get NAME [PATH]");
    assert_contains(help, "keep the words\n");
    assert_contains(help, "quit");
    assert_false(text_contains(help, "tweaks"));
    assert_reply("help lap\n", "lap                        print the lap\n");
    assert_refused("help lop\n", "\"lap\"");
}

TEST(quit_ends_the_session_until_the_next_start)
{
    begin(false);
    assert_false(dp_console_feed(&console, "quit\nlap\n", 9));
    assert_reply("lap\n", "");
    connect_to(&console, &ports, NULL);
    assert_reply("lap\n", "lap 2\n");
    begin(true);
    assert_false(dp_console_feed(&console, "\004", 1));
}

TEST(a_refusing_sink_loses_only_that_reply)
{
    begin(false);
    break_line_after(0);
    assert_reply("help\nget cam/chase\n", "");
    break_line_after(SIZE_MAX);
    assert_reply("lap\n", "lap 2\n");
}

TEST(a_terminal_gets_a_prompt_and_an_echo)
{
    begin(true);
    assert_reply("lap\r", "> lap\r\nlap 2\r\n> ");
    assert_reply("ab\002", "ab\r> ab\033[K\b");
    assert_reply("\003", "^C\r\n\r> \033[K");
    connect_to(&console, &ports, &(dp_console_options){.is_terminal = true, .prompt = "$ "});
    assert_reply("\014", "$ \r$ \033[K");
}

TEST(keys_edit_the_line)
{
    static const char *const cases[][2] = {
        {"say abx\177\bc\r", "ac|"},
        {"say ac\033[Db\r", "abc|"},
        {"say ac\033OD\033[D\033[Cb\r", "abc|"},
        {"ay a\033[Hs\033[Fb\r", "ab|"},
        {"ay a\033[1~s\033[4~b\r", "ab|"},
        {"ay a\001\002s\005\006b\r", "ab|"},
        {"say axyb\002\002\002\033[3~\004\r", "ab|"},
        {"say ab\002\013\r", "a|"},
        {"junk\025say a\r", "a|"},
        {"say a bc  \027d\r", "a|d|"},
        {"say x\003say a\r", "a|"},
        {"say a\303\251\342\202\254\002\177\006b\r", "a\342\202\254b|"},
        {"say a\033[15~\033[200~\033[Z\033[1;5Db\r", "ba|"},
        {"say \033a\033[\r", "a|"},
        {"say 123456789012345678901234567890\177\177\177\177\r", ""},
        {"say 123456789012345678901234567890\025say a\r", "a|"},
    };
    begin(true);
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        assert_string_equal(hear(cases[index][0]), cases[index][1]);
}

TEST(history_keeps_the_newest_lines_that_fit)
{
    begin(true);
    ask("say 1234567890123456789012345678\rsay one\rsay two\rsay two\r\rsay three\r");
    assert_string_equal(hear("\033[A\r"), "three|");
    assert_string_equal(hear("\033[A\033[A\033[A\033[A\033[A\033[B\r"), "two|");
    assert_string_equal(hear("\020\016\016say new\r"), "new|");
    assert_string_equal(hear("\020\020\020\020\020\020s\r"), "threes|");
}

TEST(tab_completes_commands_names_and_paths)
{
    static const char *const cases[][2] = {
        {"ge\t", "> get \033"},
        {"help qu\t", "> help quit \033"},
        {"get c\t", "> get cam/c\033"},
        {"get cam/c\t", "\r\ncam/chase  cam/count  \r\n"},
        {"get a\t", "> get \"ag systems\" \033"},
        {"get \"ag s\t", "> get \"ag systems\" \033"},
        {"get camera:cam/ch\t", "> get camera:cam/chase \033"},
        {"get cam/chase \t", "\r\nlens  path  marks  \r\n"},
        {"get cam/chase l\t\t\t", "> get cam/chase lens.zo\033"},
        {"get cam/chase lens.zoo\t", "> get cam/chase lens.zoom \033"},
        {"get cam/chase path\t", "> get cam/chase path[\033"},
        {"get cam/chase marks.p\t", "> get cam/chase marks.pit \033"},
        {"get cam/chase marks.t\t1\t", "> get cam/chase marks[\"turn 1\"] \033"},
        {"get nothing x\t", "> get nothing x\033"},
        {"get cam/chase no.x\t", "> get cam/chase no.x\033"},
        {"say c\t", "> say c\033"},
        {"what c\t", "> what c\033"},
    };
    begin(true);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        ask("\025");
        assert_contains(ask(cases[index][0]), cases[index][1]);
    }
    assert_int_equal(dp_console_usage(&console).used, 0);
}

TEST(a_console_has_eight_groups_besides_help_and_quit)
{
    DP_CONSOLE(crowded, 8, 0, dp_get_commands, dp_get_commands, dp_get_commands, dp_get_commands,
               dp_get_commands, dp_get_commands, dp_get_commands, own_commands);
    connect_to(&crowded, &ports, &(dp_console_options){.is_terminal = true});
    assert_contains(ask("lap\r"), "lap 2");
    /* With no memory, Tab does nothing. */
    assert_contains(ask("qu\t"), "> qu\033");
    assert_false(dp_console_feed(&crowded, "it\r", 3));
}

TEST(tab_lists_64_choices_and_keeps_characters_whole)
{
    static char names[65][3];
    static dp_command commands[COUNT_OF(names) + 1];
    DP_CONSOLE(wordy, 8, 128, commands);
    connect_to(&wordy, &ports, &(dp_console_options){.is_terminal = true});
    /* Each name is one character, and 64 of them have the same first byte. */
    for (size_t at = 0; at < COUNT_OF(names); at++) {
        memcpy(names[at], (char[]){'\303', (char)(0x80 + at % 64)}, 2);
        commands[at].name = names[at];
        if (at < 63)
            continue;
        const char *listed = ask("\025\303\t");
        assert_contains(listed, at < 64 ? "\303\277  \r\n" : "\303\277  ...\r\n");
    }
}

static DP_LAYERED_CONSOLE(bare, 16, 0, DP_NO_EDITOR, dp_get_commands);
static DP_MANAGER(lone, 1, 0);

TEST(a_terminal_without_the_editor_echoes_and_rubs_out)
{

    static int laps = 3;
    assert_ok(dp_register(&lone, DP_NAME("laps"), int, &laps));
    connect_to(&bare, &lone, &(dp_console_options){.is_terminal = true});
    (void)ask("");
    assert_reply("\bget\t lap\xc3\xa9\177s\r", "get lap\xc3\xa9\b \bs\r\n3\r\n> ");
}

RUN_TESTS(CASE(a_terminal_without_the_editor_echoes_and_rubs_out), CASE(any_line_end_ends_one_line),
          CASE(words_may_be_quoted), CASE(the_usage_sets_the_number_of_words),
          CASE(a_failure_is_one_line_of_its_own), CASE(a_bad_line_is_refused_whole),
          CASE(help_lists_what_is_linked), CASE(quit_ends_the_session_until_the_next_start),
          CASE(a_refusing_sink_loses_only_that_reply), CASE(a_terminal_gets_a_prompt_and_an_echo),
          CASE(keys_edit_the_line), CASE(history_keeps_the_newest_lines_that_fit),
          CASE(tab_completes_commands_names_and_paths),
          CASE(a_console_has_eight_groups_besides_help_and_quit),
          CASE(tab_lists_64_choices_and_keeps_characters_whole))
