#define _XOPEN_SOURCE 700
#define _DARWIN_C_SOURCE

#include "support.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/keybake-test-XXXXXX";

static void say(const void *text, Buffer *out)
{
	buffer_puts(out, text);
}

static void enter_folder_with_old_file(void)
{
	test_reset();
	snprintf(folder + sizeof folder - 7, 7, "XXXXXX");
	ck_assert(mkdtemp(folder) && chdir(folder) == 0);
	ck_assert(files_write(&test_pool, &(Output){"old", say, "as it was"}, 1, &test_diag));
}

/* The folder can only be removed if nothing else was left in it. */
static void assert_only_the_old_file_is_there(void)
{
	ck_assert(files_check(&test_pool, &(Output){"old", say, "as it was"}, 1, &test_diag));
	ck_assert(unlink("old") == 0 && chdir("/") == 0 && rmdir(folder) == 0);
}

static void block_own_name(const void *name, Buffer *out)
{
	(void)out;
	mkdir(name, 0777);
}

TEST(when_the_last_rename_fails_the_earlier_ones_are_undone)
{
	enter_folder_with_old_file();
	Output outputs[] = {
	    {"old", say, "new"}, {"fresh", say, "new"}, {"last", block_own_name, "last"}};
	ck_assert(!files_write(&test_pool, outputs, COUNT_OF(outputs), &test_diag));
	ck_assert_int_eq(rmdir("last"), 0);
	assert_only_the_old_file_is_there();
}

/* Two names for a file that does not exist yet, as b.h and B.H are on a disk that ignores case. */
TEST(outputs_that_turn_out_to_be_one_file_are_undone)
{
	enter_folder_with_old_file();
	Output outputs[] = {{"old", say, "new"}, {"twin", say, "first"}, {"./twin", say, "second"}};
	ck_assert(!files_write(&test_pool, outputs, COUNT_OF(outputs), &test_diag));
	assert_only_the_old_file_is_there();
}

static void interrupt(const void *nothing, Buffer *out)
{
	(void)nothing;
	(void)out;
	raise(SIGTERM);
}

TEST(an_interrupt_leaves_no_temporary_file_or_new_folder)
{
	int status;
	enter_folder_with_old_file();
	pid_t child = fork();
	if (child == 0) {
		signal(SIGTERM, SIG_DFL);
		Output outputs[] = {{"old", say, "new"}, {"a/b/fresh", interrupt, NULL}};
		_exit(file_make_folders(&test_pool, "a/b", &test_diag) &&
		      files_write(&test_pool, outputs, COUNT_OF(outputs), &test_diag));
	}
	ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status) &&
	          WTERMSIG(status) == SIGTERM);
	assert_only_the_old_file_is_there();
}
