command_tests = \
	tests/command/test_check.py \
	tests/command/test_fit.py \
	tests/command/test_outputs.py \
	tests/command/test_page.py \
	tests/command/test_replay.py \
	tests/command/test_report.py \
	tests/command/test_run.py \
	tests/command/test_scenario_faults.py \
	tests/command/test_studio_files.py \
	tests/command/test_studio_guard.py \
	tests/command/test_studio_trace.py \
	tests/command/test_usage.py
TESTS += $(command_tests)
EXTRA_DIST += \
	$(command_tests) \
	tests/command/browser.py \
	tests/command/harness.py \
	tests/command/kitchen.json \
	tests/command/marks_version1 \
	tests/command/sample_version1 \
	tests/command/scenarios \
	tests/command/studio_client.py \
	tests/command/valley.json

check_PROGRAMS += tests/command/playtest
tests_command_playtest_SOURCES = tests/command/playtest.c
tests_command_playtest_CPPFLAGS = $(core_cppflags)
tests_command_playtest_LDADD = libcore.la
