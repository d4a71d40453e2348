core_sources += \
	lib/agent/agent.h \
	lib/agent/claims.c \
	lib/agent/claims.h \
	lib/agent/decider.h \
	lib/agent/held.c \
	lib/agent/held.h \
	lib/agent/instance.h \
	lib/agent/marks.c \
	lib/agent/marks.h \
	lib/agent/slots.c \
	lib/agent/slots.h
