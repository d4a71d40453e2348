# The studio's server, in a build that has its parts. page/module.mk lists the page's sources.
if STUDIO
tools_deem_SOURCES += \
	tools/commands/studio.c \
	tools/studio/call.c \
	tools/studio/call.h \
	tools/studio/decision_call.c \
	tools/studio/draft.c \
	tools/studio/draft.h \
	tools/studio/effect.c \
	tools/studio/effect.h \
	tools/studio/effect_call.c \
	tools/studio/file_calls.c \
	tools/studio/fit_calls.c \
	tools/studio/folder.c \
	tools/studio/folder.h \
	tools/studio/followed_trace.c \
	tools/studio/followed_trace.h \
	tools/studio/json_copy.c \
	tools/studio/json_copy.h \
	tools/studio/kept_work.c \
	tools/studio/kept_work.h \
	tools/studio/mark_calls.c \
	tools/studio/marks_text.c \
	tools/studio/marks_text.h \
	tools/studio/met_names.c \
	tools/studio/model_calls.c \
	tools/studio/moment_call.c \
	tools/studio/page_ranking.c \
	tools/studio/page_ranking.h \
	tools/studio/scenario_calls.c \
	tools/studio/server.c \
	tools/studio/server.h \
	tools/studio/studio.c \
	tools/studio/studio.h \
	tools/studio/survey.c \
	tools/studio/survey.h \
	tools/studio/system.c \
	tools/studio/system.h \
	tools/studio/text_file.c \
	tools/studio/text_file.h \
	tools/studio/trace_calls.c \
	tools/studio/trace_index.c \
	tools/studio/trace_index.h
tools_deem_CPPFLAGS += $(CIVETWEB_CFLAGS)
tools_deem_LDADD += $(CIVETWEB_LIBS) $(THREAD_FLAGS)
nodist_tools_deem_SOURCES += tools/studio/assets.c
else
tools_deem_SOURCES += tools/commands/no_studio.c
endif

studio_bundle = tools/studio/index.html tools/studio/studio.css tools/studio/studio.js
CLEANFILES += tools/studio/assets.c $(studio_bundle)

tools/studio/assets.c: tools/support/embed.sh $(studio_page_files) $(page_files) \
		curves/model.schema.json curves/stock.json
	$(AM_V_GEN)$(NODE) '$(srcdir)/tools/studio/page/build.js' tools/studio && { \
		echo '#include "support/assets.h"' && \
		$(SHELL) '$(srcdir)/tools/support/embed.sh' studio_html tools/studio/index.html && \
		$(SHELL) '$(srcdir)/tools/support/embed.sh' studio_style tools/studio/studio.css && \
		$(SHELL) '$(srcdir)/tools/support/embed.sh' studio_script tools/studio/studio.js; \
	} >$@.part && mv $@.part $@
