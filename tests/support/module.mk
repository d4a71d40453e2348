# What a Check program's fragment uses for its _CPPFLAGS, _CFLAGS and _LDADD.
test_cppflags = $(core_cppflags) -I$(srcdir)/tests -D_XOPEN_SOURCE=700
test_cflags = $(AM_CFLAGS) $(CHECK_CFLAGS)
test_ldadd = tests/support/libsupport.la libcore.la $(CHECK_LIBS)

check_LTLIBRARIES += tests/support/libsupport.la
tests_support_libsupport_la_SOURCES = \
	tests/support/allocator.c \
	tests/support/events.c \
	tests/support/flushing.c \
	tests/support/main.c \
	tests/support/models.c \
	tests/support/paths.c \
	tests/support/random.c \
	tests/support/scene.c \
	tests/support/scene.h \
	tests/support/scene_model.c \
	tests/support/support.h
tests_support_libsupport_la_CPPFLAGS = $(test_cppflags) -DSOURCE_FOLDER='"$(abs_srcdir)"'
tests_support_libsupport_la_CFLAGS = $(test_cflags)

.PHONY: check-is-missing
if !HAVE_CHECK
$(tests_support_libsupport_la_OBJECTS): check-is-missing
check-is-missing:
	@echo 'The tests need Check (on Debian, "check"). Install it, and configure again.' >&2; exit 1
endif

# Every test speaks TAP. Scripts get their helpers from tap.sh and tap.py.
EXTRA_DIST += tests/support/tap.py tests/support/tap.sh
tap_driver = env AM_TAP_AWK='$(AWK)' $(SHELL) $(srcdir)/build-aux/tap-driver.sh
TEST_EXTENSIONS = .sh .py
LOG_DRIVER = $(tap_driver)
SH_LOG_DRIVER = $(tap_driver)
SH_LOG_COMPILER = bash
PY_LOG_DRIVER = $(tap_driver)
PY_LOG_COMPILER = $(PYTHON)
AM_TESTS_ENVIRONMENT = \
	export CK_TAP_LOG_FILE_NAME=- CK_VERBOSITY=silent; \
	export DEEM_SOURCE_DIR='$(abs_srcdir)' DEEM_BUILD_DIR='$(abs_builddir)'; \
	export CC='$(CC)' CJSON_CFLAGS='$(CJSON_CFLAGS)' NM='$(NM)' AWK='$(AWK)'; \
	export PYTHON='$(PYTHON)' PYTHONPATH='$(abs_srcdir)/tests/support' PYTHONDONTWRITEBYTECODE=1;
