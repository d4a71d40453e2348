dist_pkgdata_DATA += curves/model.schema.json curves/scenario.schema.json

# model.schema.json is made from the tables of lib/schema, and a test checks that it is current.
check_PROGRAMS += curves/generator/print_tables
curves_generator_print_tables_SOURCES = curves/generator/print_tables.c
curves_generator_print_tables_CPPFLAGS = $(core_cppflags)
curves_generator_print_tables_LDADD = libcore.la
EXTRA_DIST += curves/generator/help.txt curves/generator/make_schema.py

.PHONY: schema
schema: curves/generator/print_tables$(EXEEXT)
	$(PYTHON) '$(srcdir)/curves/generator/make_schema.py' \
		curves/generator/print_tables$(EXEEXT) > model.schema.tmp
	mv model.schema.tmp '$(srcdir)/curves/model.schema.json'
