# Nothing is built inside this folder, so it is shipped whole.
EXTRA_DIST += bindings/csharp
