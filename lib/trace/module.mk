core_sources += \
	lib/trace/agents.c \
	lib/trace/decision.c \
	lib/trace/events.c \
	lib/trace/inputs.c \
	lib/trace/nodes.c \
	lib/trace/ranking_lines.c \
	lib/trace/ranking_lines.h \
	lib/trace/recorder.h \
	lib/trace/replay.c \
	lib/trace/replay.h \
	lib/trace/replay_inputs.c \
	lib/trace/sampling.c \
	lib/trace/state.c \
	lib/trace/trace.c \
	lib/trace/values.c \
	lib/trace/values.h
