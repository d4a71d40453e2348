core_sources += \
	lib/reasoner/act.c \
	lib/reasoner/agent.c \
	lib/reasoner/errors.c \
	lib/reasoner/foresee.c \
	lib/reasoner/foresee.h \
	lib/reasoner/inspect.c \
	lib/reasoner/install.c \
	lib/reasoner/lifecycle.c \
	lib/reasoner/lifecycle.h \
	lib/reasoner/load.c \
	lib/reasoner/query.c \
	lib/reasoner/reasoner.c \
	lib/reasoner/reasoner.h \
	lib/reasoner/rebind.h \
	lib/reasoner/register.c \
	lib/reasoner/requests.c \
	lib/reasoner/requests.h \
	lib/reasoner/schedule.c \
	lib/reasoner/tick.c \
	lib/reasoner/tick.h \
	lib/reasoner/tick_errors.c \
	lib/reasoner/tree_calls.c
