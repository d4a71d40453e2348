pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = deem.pc

# Filled in by make, because the folders can still be changed on its command line.
cmakedir = $(libdir)/cmake/deem
cmake_DATA = deemConfig.cmake deemConfigVersion.cmake
CLEANFILES += $(cmake_DATA)
EXTRA_DIST += CMakeLists.txt packaging/deemConfig.cmake.in packaging/deemConfigVersion.cmake.in

deemConfig.cmake: $(srcdir)/packaging/deemConfig.cmake.in
deemConfigVersion.cmake: $(srcdir)/packaging/deemConfigVersion.cmake.in
$(cmake_DATA): Makefile
	$(AM_V_GEN)$(SED) \
		-e 's|@version[@]|$(PACKAGE_VERSION)|' \
		-e 's|@bindir[@]|$(bindir)|' \
		-e 's|@libdir[@]|$(libdir)|' \
		-e 's|@includedir[@]|$(includedir)|' \
		-e 's|@packages[@]|$(PC_REQUIRES)|' \
		-e 's|@libraries[@]|$(LIBM) $(THREAD_FLAGS)|' \
		$(srcdir)/packaging/$@.in >$@.tmp && mv $@.tmp $@

EXTRA_DIST += scripts/targets.sh

EXTRA_DIST += packaging/amalgamate.awk packaging/amalgamate.sh packaging/prelude.h
CLEANFILES += amalgamation/deem.c amalgamation/deem.h

.PHONY: amalgamation
amalgamation:
	$(AM_V_GEN)AWK='$(AWK)' $(SHELL) $(srcdir)/packaging/amalgamate.sh amalgamation
	@echo 'Wrote $(abs_builddir)/amalgamation/deem.c and deem.h'

dist-hook:
	AWK='$(AWK)' $(SHELL) $(srcdir)/packaging/amalgamate.sh '$(distdir)/amalgamation'

# The tests hold the headers and the library to this list. Once released, it may only grow.
EXTRA_DIST += packaging/exports.sh packaging/exports.txt

.PHONY: update-exports
update-exports:
	$(AM_V_GEN)$(SHELL) $(srcdir)/packaging/exports.sh $(srcdir) >$(srcdir)/packaging/exports.txt
