core_sources += \
	lib/agent/agent.c \
	lib/agent/agent.h \
	lib/agent/slots.c \
	lib/agent/slots.h
