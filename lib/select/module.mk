core_sources += \
	lib/select/candidate.c \
	lib/select/decide.c \
	lib/select/decision.c \
	lib/select/decision.h \
	lib/select/leaders.c \
	lib/select/queue.c \
	lib/select/selection.c \
	lib/select/selection.h \
	lib/select/spare.c \
	lib/select/thinker.c \
	lib/select/thinker.h
