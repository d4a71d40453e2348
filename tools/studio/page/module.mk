# The sources of the studio's page, which build.js bundles.
studio_page_files = \
	tools/studio/page/build.js \
	tools/studio/page/client.ts \
	tools/studio/page/controls/Button.tsx \
	tools/studio/page/controls/Dialog.tsx \
	tools/studio/page/controls/Icon.tsx \
	tools/studio/page/controls/Menu.tsx \
	tools/studio/page/controls/Popup.tsx \
	tools/studio/page/controls/TextField.tsx \
	tools/studio/page/controls/controls.css \
	tools/studio/page/controls/display.tsx \
	tools/studio/page/controls/fields.tsx \
	tools/studio/page/controls/index.ts \
	tools/studio/page/controls/numbers.ts \
	tools/studio/page/css.d.ts \
	tools/studio/page/curves/CurvesView.tsx \
	tools/studio/page/effect/Effect.tsx \
	tools/studio/page/effect/EffectBar.tsx \
	tools/studio/page/index.html \
	tools/studio/page/json/edit.ts \
	tools/studio/page/json/layout.ts \
	tools/studio/page/json/lines.ts \
	tools/studio/page/json/parse.ts \
	tools/studio/page/live/Live.tsx \
	tools/studio/page/main.tsx \
	tools/studio/page/model/FaultList.tsx \
	tools/studio/page/model/Form.tsx \
	tools/studio/page/model/ModelView.tsx \
	tools/studio/page/model/NameDialog.tsx \
	tools/studio/page/model/NodeEditor.tsx \
	tools/studio/page/model/address.ts \
	tools/studio/page/model/documents.ts \
	tools/studio/page/model/elements.ts \
	tools/studio/page/model/faults.ts \
	tools/studio/page/model/lists.tsx \
	tools/studio/page/model/names.ts \
	tools/studio/page/model/nodes.ts \
	tools/studio/page/model/references.ts \
	tools/studio/page/model/schema.ts \
	tools/studio/page/model/values.tsx \
	tools/studio/page/package-lock.json \
	tools/studio/page/package.json \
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
	tools/studio/page/teach/Teach.tsx \
	tools/studio/page/text/TextView.tsx \
	tools/studio/page/tsconfig.json \
	tools/studio/page/what-if/WhatIf.tsx
EXTRA_DIST += $(studio_page_files)

# .ci/studio.sh runs these.
EXTRA_DIST += \
	tests/studio/harness.ts \
	tests/studio/run.mjs \
	tests/studio/tsconfig.json
