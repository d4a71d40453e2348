# The sources of the studio's page, which build.js bundles.
studio_page_files = \
	tools/studio/page/build.js \
	tools/studio/page/client.ts \
	tools/studio/page/controls/Button.tsx \
	tools/studio/page/controls/Dialog.tsx \
	tools/studio/page/controls/Icon.tsx \
	tools/studio/page/controls/Menu.tsx \
	tools/studio/page/controls/Popup.tsx \
	tools/studio/page/controls/Sidebar.tsx \
	tools/studio/page/controls/TextField.tsx \
	tools/studio/page/controls/controls.css \
	tools/studio/page/controls/display.tsx \
	tools/studio/page/controls/fields.tsx \
	tools/studio/page/controls/index.ts \
	tools/studio/page/controls/numbers.ts \
	tools/studio/page/css.d.ts \
	tools/studio/page/curves/CurveEditor.tsx \
	tools/studio/page/curves/CurveForm.tsx \
	tools/studio/page/curves/CurvesView.tsx \
	tools/studio/page/curves/Grip.tsx \
	tools/studio/page/curves/Plot.tsx \
	tools/studio/page/curves/Shapes.tsx \
	tools/studio/page/curves/Thumbnail.tsx \
	tools/studio/page/curves/axis.ts \
	tools/studio/page/curves/curves.css \
	tools/studio/page/curves/handles.ts \
	tools/studio/page/curves/met.tsx \
	tools/studio/page/curves/points.ts \
	tools/studio/page/curves/samples.ts \
	tools/studio/page/curves/targets.ts \
	tools/studio/page/index.html \
	tools/studio/page/json/edit.ts \
	tools/studio/page/json/layout.ts \
	tools/studio/page/json/lines.ts \
	tools/studio/page/json/parse.ts \
	tools/studio/page/main.tsx \
	tools/studio/page/model/Considerations.tsx \
	tools/studio/page/model/DefinitionPage.tsx \
	tools/studio/page/model/FaultList.tsx \
	tools/studio/page/model/Form.tsx \
	tools/studio/page/model/Gates.tsx \
	tools/studio/page/model/Heading.tsx \
	tools/studio/page/model/ModelView.tsx \
	tools/studio/page/model/NameDialog.tsx \
	tools/studio/page/model/NodeEditor.tsx \
	tools/studio/page/model/OptionPage.tsx \
	tools/studio/page/model/Outline.tsx \
	tools/studio/page/model/Overview.tsx \
	tools/studio/page/model/ProfilePage.tsx \
	tools/studio/page/model/address.ts \
	tools/studio/page/model/documents.ts \
	tools/studio/page/model/elements.ts \
	tools/studio/page/model/faults.ts \
	tools/studio/page/model/lists.tsx \
	tools/studio/page/model/model.css \
	tools/studio/page/model/names.ts \
	tools/studio/page/model/nodes.ts \
	tools/studio/page/model/options.ts \
	tools/studio/page/model/references.ts \
	tools/studio/page/model/schema.ts \
	tools/studio/page/model/values.tsx \
	tools/studio/page/package-lock.json \
	tools/studio/page/package.json \
	tools/studio/page/protocol.ts \
	tools/studio/page/shell/Banners.tsx \
	tools/studio/page/shell/Shell.tsx \
	tools/studio/page/shell/TopBar.tsx \
	tools/studio/page/shell/commands.ts \
	tools/studio/page/shell/dialogs.tsx \
	tools/studio/page/shell/shell.css \
	tools/studio/page/shell/views.ts \
	tools/studio/page/store/draft.ts \
	tools/studio/page/store/keeping.ts \
	tools/studio/page/store/notices.ts \
	tools/studio/page/store/place.ts \
	tools/studio/page/store/session.ts \
	tools/studio/page/store/trace.ts \
	tools/studio/page/text/TextView.tsx \
	tools/studio/page/text/context.ts \
	tools/studio/page/text/editor.ts \
	tools/studio/page/text/language.ts \
	tools/studio/page/text/text.css \
	tools/studio/page/tsconfig.json
EXTRA_DIST += $(studio_page_files)

# .ci/studio.sh runs these.
EXTRA_DIST += \
	tests/studio/actions.ts \
	tests/studio/curves.test.ts \
	tests/studio/edits.test.ts \
	tests/studio/harness.ts \
	tests/studio/model.test.ts \
	tests/studio/random.ts \
	tests/studio/run.mjs \
	tests/studio/saving.test.ts \
	tests/studio/text.test.ts \
	tests/studio/tsconfig.json

# The views of recorded decisions, and their tests.
studio_page_files += \
	tools/studio/page/decisions/Decision.tsx \
	tools/studio/page/decisions/NeedsTrace.tsx \
	tools/studio/page/decisions/Ranking.tsx \
	tools/studio/page/decisions/Timeline.tsx \
	tools/studio/page/decisions/decisions.css \
	tools/studio/page/decisions/hooks.ts \
	tools/studio/page/effect/Effect.tsx \
	tools/studio/page/effect/EffectBar.tsx \
	tools/studio/page/effect/effect.css \
	tools/studio/page/effect/summary.tsx \
	tools/studio/page/effect/useEffectOfDraft.ts \
	tools/studio/page/live/AgentList.tsx \
	tools/studio/page/live/AgentMoment.tsx \
	tools/studio/page/live/GameLink.tsx \
	tools/studio/page/live/Live.tsx \
	tools/studio/page/live/live.css \
	tools/studio/page/teach/FitControls.tsx \
	tools/studio/page/teach/FitResults.tsx \
	tools/studio/page/teach/Teach.tsx \
	tools/studio/page/teach/fitting.ts \
	tools/studio/page/teach/marking.tsx \
	tools/studio/page/teach/teach.css \
	tools/studio/page/what-if/FromDecision.tsx \
	tools/studio/page/what-if/FromScenario.tsx \
	tools/studio/page/what-if/SaveScenario.tsx \
	tools/studio/page/what-if/ScenarioList.tsx \
	tools/studio/page/what-if/Sliders.tsx \
	tools/studio/page/what-if/WhatIf.tsx \
	tools/studio/page/what-if/Workbench.tsx \
	tools/studio/page/what-if/inputs.ts \
	tools/studio/page/what-if/scenarios.ts \
	tools/studio/page/what-if/state.ts \
	tools/studio/page/what-if/useMoves.ts \
	tools/studio/page/what-if/what-if.css \
	tools/studio/page/what-if/world.ts
EXTRA_DIST += \
	tests/studio/browser.ts \
	tests/studio/decisions.ts \
	tests/studio/effect.test.ts \
	tests/studio/live.test.ts \
	tests/studio/teach.test.ts \
	tests/studio/what-if.test.ts
