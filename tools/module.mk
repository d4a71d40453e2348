# The command reaches the reasoner through the public headers, and shares the library's base and
# JSON reader. Only what judges recorded decisions reaches further in. The command holds its own copy
# of the library, so that it runs wherever it is moved.
bin_PROGRAMS += tools/deem
tools_deem_SOURCES = \
	tools/commands/check.c \
	tools/commands/commands.h \
	tools/commands/curve.c \
	tools/commands/fit.c \
	tools/commands/replay.c \
	tools/commands/report.c \
	tools/commands/run.c \
	tools/fit/columns.c \
	tools/fit/columns.h \
	tools/fit/demands.c \
	tools/fit/demands.h \
	tools/fit/edit_words.c \
	tools/fit/edit_words.h \
	tools/fit/fewest.c \
	tools/fit/fit.c \
	tools/fit/fit.h \
	tools/fit/joint_step.c \
	tools/fit/joint_step.h \
	tools/fit/learn.c \
	tools/fit/marks.c \
	tools/fit/marks.h \
	tools/fit/marks_file.c \
	tools/fit/model_files.c \
	tools/fit/model_files.h \
	tools/fit/numbers.c \
	tools/fit/numbers.h \
	tools/fit/playtest.c \
	tools/fit/playtest.h \
	tools/fit/scores.c \
	tools/fit/scores.h \
	tools/fit/search.c \
	tools/fit/search.h \
	tools/game/description.c \
	tools/game/description.h \
	tools/game/game.c \
	tools/game/game.h \
	tools/game/option_contexts.c \
	tools/game/rank_inputs.c \
	tools/game/stand_ins.c \
	tools/game/unknown_name.c \
	tools/main.c \
	tools/report/agent_tracker.c \
	tools/report/agent_tracker.h \
	tools/report/histogram.c \
	tools/report/histogram.h \
	tools/report/judge.c \
	tools/report/judge.h \
	tools/report/pace.c \
	tools/report/pace.h \
	tools/report/sample.c \
	tools/report/sample.h \
	tools/report/statistics.c \
	tools/report/statistics.h \
	tools/report/statistics_json.c \
	tools/report/timeline.c \
	tools/report/timeline.h \
	tools/report/timeline_decisions.c \
	tools/report/timeline_json.c \
	tools/report/trace_line.c \
	tools/report/trace_line.h \
	tools/report/trace_summary.c \
	tools/report/trace_summary.h \
	tools/scenario/check.c \
	tools/scenario/expectations.c \
	tools/scenario/normalise.c \
	tools/scenario/play.c \
	tools/scenario/scenario.c \
	tools/scenario/scenario.h \
	tools/support/allocation.c \
	tools/support/allocation.h \
	tools/support/assets.h \
	tools/support/console.c \
	tools/support/console.h \
	tools/support/json_output.c \
	tools/support/json_output.h \
	tools/support/labels.c \
	tools/support/labels.h \
	tools/support/line_parser.c \
	tools/support/line_parser.h \
	tools/support/output.c \
	tools/support/output.h \
	tools/support/platform.c \
	tools/support/platform.h \
	tools/support/ranking_json.c \
	tools/support/ranking_json.h \
	tools/support/text_set.c \
	tools/support/text_set.h \
	tools/support/trace_file.c \
	tools/support/trace_file.h
tools_deem_CPPFLAGS = $(core_cppflags) -I$(srcdir)/tools
tools_deem_LDADD = libcore.la $(LIBM)
dist_man_MANS += tools/deem.1

# The report's page is compiled in. Its modules are joined into one script, in this order.
page_scripts = \
	tools/report/page/types.js \
	tools/report/page/dom.js \
	tools/report/page/model.js \
	tools/report/page/moments.js \
	tools/report/page/overview.js \
	tools/report/page/options.js \
	tools/report/page/curves.js \
	tools/report/page/trees.js \
	tools/report/page/decision.js \
	tools/report/page/changes.js \
	tools/report/page/moment_panel.js \
	tools/report/page/ruler.js \
	tools/report/page/lanes.js \
	tools/report/page/timeline.js \
	tools/report/page/address.js \
	tools/report/page/main.js
page_styles = tools/report/page/views.css tools/report/page/page.css
page_files = tools/report/join_modules.sh tools/report/page/page.html $(page_styles) $(page_scripts)
EXTRA_DIST += tools/support/embed.sh $(page_files)
nodist_tools_deem_SOURCES = tools/support/assets.c
CLEANFILES += tools/support/assets.c

tools/support/assets.c: tools/support/embed.sh $(page_files) curves/stock.json
	$(AM_V_GEN)$(MKDIR_P) tools/support && (cd $(srcdir) && \
		echo '#include "support/assets.h"' && \
		$(SHELL) tools/support/embed.sh stock_curves_json curves/stock.json && \
		$(SHELL) tools/support/embed.sh page_html tools/report/page/page.html && \
		$(SHELL) tools/support/embed.sh page_style $(page_styles) && \
		$(SHELL) tools/report/join_modules.sh $(page_scripts) | \
			$(SHELL) tools/support/embed.sh page_script) >$@.part && mv $@.part $@
