core_sources += \
	lib/explain/facts.c \
	lib/explain/facts.h \
	lib/explain/flips.c \
	lib/explain/flips.h \
	lib/explain/judge.c \
	lib/explain/judge.h \
	lib/explain/outline.c \
	lib/explain/outline.h \
	lib/explain/score.c \
	lib/explain/score.h \
	lib/explain/search.c \
	lib/explain/search.h \
	lib/explain/stretch.c \
	lib/explain/survey.c \
	lib/explain/survey.h \
	lib/explain/table.c \
	lib/explain/trial.c \
	lib/explain/trial.h
