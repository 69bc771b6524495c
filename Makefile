# make             build build/halfspace and the Lua module; install nothing
# make run         install missing packages, build, and take the tour
# make test        install missing packages, build, run every test and check the book
# make test-c      the C tests, aloud; TESTS=tests/linalg/test_matrix.c chooses among them
# make test-lua    the Lua tests, aloud; TESTS=tests/lua/cli_spec.lua likewise
# make sanitize    the tests again, under AddressSanitizer and UndefinedBehaviorSanitizer
# make fuzz        libFuzzer on the readers of files; see src/make/fuzz.mk
# make lint        formatting, warnings and types; FILES="…" chooses files
# make format      lay out the C as lint wants it; FILES likewise
# make book        refresh listings, outputs and figures; CHAPTERS="5 6" chooses chapters
# make check-book  fail if any of them is stale
# make site        install missing packages, and build the web edition in build/site
# make test-site   build it, and use it in headless Chromium and Firefox
# make pdf         install missing packages, and typeset the book and its solutions; CHAPTERS likewise
# make bench       install the peers, race them, and rewrite appendix D; see "Benchmarks" below
# make install     install in PREFIX, which is /usr/local; make uninstall undoes it
# make dist        a source archive; make test-install tries it
# make clean

BUILD ?= build
CFLAGS ?= -O3 -g
JOBS ?= $(shell getconf _NPROCESSORS_ONLN 2>/dev/null || echo 1)
LUA_HOME = $(CURDIR)/lua
BYTECODE = $(abspath $(BUILD))/bytecode
CACHE = $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/halfspace

MAKEFLAGS += --no-builtin-rules --no-print-directory
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS)) --output-sync=target
PACKAGES = CC=$(call quote,$(CC)) sh src/make/packages.sh
quote = '$(subst ','\'',$1)'

# $(call conda_install,PREFIX,COMMAND,PACKAGE), for what Debian lacks.
conda_install = [ -x $(call quote,$1)/bin/$2 ] || { \
	command -v micromamba >/dev/null || { echo '$3 comes from conda-forge: install micromamba, and try again.' >&2; exit 1; }; \
	micromamba create --quiet --yes --prefix $(call quote,$1) --channel conda-forge $3; }

.DELETE_ON_ERROR:
.PHONY: bench all run test test-c test-lua c-suites suites sanitize lint lint-all lint-layers lint-lua lint-types format book check-book clean FORCE

# ---- Building

# Fused multiply-adds would break the compensated sums.
LANGUAGE = -std=c11 -D_POSIX_C_SOURCE=200809L -ffp-contract=off -fopenmp-simd -fno-math-errno -fno-trapping-math
# Clang warns of each `omp simd` loop that it leaves scalar, though the loop is still right.
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wno-missing-field-initializers \
	-Wno-pass-failed
INCLUDES := -Isrc -Itests $(shell sh src/make/libraries.sh headers)
FOLDERS = -DLUA_HOME=$(call quote,"$(LUA_HOME)") -DBYTECODE=$(call quote,"$(BYTECODE)")
SOURCE_FLAGS = $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(FOLDERS) $(CPPFLAGS)
COMPILE = $(CC) $(SOURCE_FLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -MMD -MP
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/%.o,$1)
WEB_ONLY := src/bind/page.c $(wildcard src/web/*/*.c)
SOURCES := $(filter-out $(WEB_ONLY),$(wildcard src/*/*.c src/*/*/*.c))
STARTUP = src/main.c $(wildcard src/platform/program/*.c)
LIBRARY := $(call objects,$(filter-out src/bind/% $(STARTUP),$(SOURCES))) $(BUILD)/src/base/number_library.o
BINDINGS := $(call objects,$(filter-out %/bind/module.c,$(filter src/bind/%,$(SOURCES))))
PROGRAM = $(BUILD)/halfspace
MODULE = $(BUILD)/lua/halfspace/core.so

all: $(PROGRAM) $(MODULE)

# The libraries and the linker's options for each kind of binary, found once.
STATIC_ONLY = $(BUILD)/src/platform/program/blas_memory.o
$(BUILD)/%.link: src/make/libraries.sh $(BUILD)/commands
	@LINK=$(call quote,$(LINK)) sh $< $* $(STATIC_ONLY) >$@
LINK_ALL = $(LINK) -o $@ $(filter-out %.link $(STATIC_ONLY),$^) $$(cat $(filter %.link,$^))

$(PROGRAM): $(call objects,$(STARTUP)) $(BINDINGS) $(LIBRARY) $(BUILD)/program.link
	@$(LINK_ALL)
	@rm -rf $(BUILD)/bytecode && mkdir $(BUILD)/bytecode
	@$@ run lua/tools/precompile.lua $(BUILD)/bytecode argparse dkjson
	@echo 'built $@'

$(MODULE): $(BUILD)/src/bind/module.o $(BINDINGS) $(LIBRARY) $(BUILD)/module.link
	@mkdir -p $(@D)
	@$(LINK_ALL)

$(BUILD)/%.o: %.c $(BUILD)/commands
	@mkdir -p $(@D)
	@$(COMPILE) -c -o $@ $<

# The one file of C++ goes through the same driver, so that it gets the same sanitizers.
$(BUILD)/%.o: %.cpp $(BUILD)/commands
	@mkdir -p $(@D)
	@$(CC) -std=c++17 -fno-exceptions -Wall -Wextra -Isrc $(CPPFLAGS) $(CFLAGS) -fPIC -fvisibility=hidden -MMD -MP -c -o $@ $<

# Rewritten only when the commands change, as they do with new flags or a moved checkout.
$(BUILD)/commands: FORCE
	@$(PACKAGES) check build
	@mkdir -p $(@D)
	@echo $(call quote,$(COMPILE) $(LINK)) >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

clean:
	rm -rf $(BUILD) node_modules

# ---- The tour and the book

run:
	@$(PACKAGES) install build figures
	@$(MAKE) $(PARALLEL) $(PROGRAM)
	@sh src/make/tour.sh $(PROGRAM)

book: $(PROGRAM)
	@$(PROGRAM) run lua/tools/weave.lua $(CHAPTERS)

check-book: $(PROGRAM)
	@$(PROGRAM) run lua/tools/weave.lua --check $(CHAPTERS)

# Debian's pandoc is too old to write Typst, and it has no Typst.
.PHONY: pdf test-pdf
TYPESETTER = $(CACHE)/typeset
pdf test-pdf: export PATH := $(TYPESETTER)/bin:$(PATH)
pdf:
	@$(PACKAGES) install build pdf
	@$(call conda_install,$(TYPESETTER),typst,typst=0.15 pandoc=3.12)
	@$(MAKE) $(PARALLEL) $(PROGRAM)
	@$(PROGRAM) run lua/tools/pdf.lua $(BUILD) $(CHAPTERS)

test-pdf: pdf
	@$(PACKAGES) install test pdftext
	@$(BUSTED) tests/site/pdf_spec.lua

include src/make/engine.mk
include src/make/site.mk
include src/make/install.mk

# ---- Tests

C_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c tests/*/*/test_*.c))
SPECS := $(wildcard tests/lua/*_spec.lua)
C_LOGS = $(C_TESTS:=.log)
LUA_LOGS = $(SPECS:%.lua=$(BUILD)/%.log)
RUN_TEST = OPENBLAS_NUM_THREADS=1 $(EMULATOR)
BUSTED = HALFSPACE=$(PROGRAM) $(PROGRAM) run lua/tools/test.lua

test:
	@$(PACKAGES) install build figures test
	@$(MAKE) $(PARALLEL) --keep-going suites ALSO=check-book

# Each file of tests is a process, silent unless it fails. The counts are summed from the logs.
c-suites: $(if $(filter %.c,$(TESTS)),$(TESTS:%.c=$(BUILD)/%.log),$(C_LOGS))
	@awk '/^\[  PASSED  \]/ { n += $$4 } END { print "cmocka: " n " passed, 0 failed" }' $^

suites: $(ALSO) c-suites $(LUA_LOGS)
	@awk '/^[0-9]+ success/ { n += $$1; skipped += $$10 } \
		END { print "busted: " n " passed, 0 failed, " skipped " skipped" }' $(LUA_LOGS)

$(C_LOGS): %.log: % FORCE
	@$(RUN_TEST) $< >$@ 2>&1 || { cat $@; exit 1; }

$(LUA_LOGS): $(BUILD)/%.log: %.lua $(PROGRAM) FORCE
	@mkdir -p $(@D)
	@$(BUSTED) $< >$@ 2>&1 || { cat $@; exit 1; }

$(BUILD)/tests/lua/module_spec.log: $(MODULE) $(BUILD)/lua/host.so
$(BUILD)/lua/host.so: $(BUILD)/tests/lua/module_host.o $(BUILD)/module.link | $(MODULE)
	@$(LINK_ALL)

$(C_TESTS): %: %.o $(call objects,$(wildcard tests/support/*.c)) $(LIBRARY) $(BUILD)/tests.link
	@$(LINK_ALL)

test-c: $(if $(TESTS),$(TESTS:%.c=$(BUILD)/%),$(C_TESTS))
	@set -e; for test in $^; do $(RUN_TEST) $$test; done

test-lua: all $(BUILD)/lua/host.so
	@$(BUSTED) $(TESTS)

# A stock interpreter cannot load a sanitized module, so that one file of tests is left out.
SANITIZERS = -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
sanitize:
	@ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99:print_stacktrace=1 \
		$(MAKE) $(PARALLEL) --keep-going suites BUILD=$(BUILD)/sanitize \
		CFLAGS="-O1 -g -fno-omit-frame-pointer $(SANITIZERS)" SPECS="$(filter-out %/module_spec.lua,$(SPECS))"

include src/make/fuzz.mk

# ---- Benchmarks

# BENCH chooses among them. The last three need folders of MPS files, LPS=… and MILPS=…, and are
# left out without; EXCEPT, HARDER and TABLES are passed to them, and a folder CONES=… of CBF files to cones.
# quadratic likewise needs a folder QPS=… of QPS files.
# Debian has no HiGHS, SCIP, Clarabel, ECOS or CVXPY, so they come from conda-forge.
BENCH = methods structured fits cores mm networks formulas errors algebra growth cones $(if $(QPS),quadratic) $(if $(LPS),programs browser) $(if $(MILPS),integers)
PEERS = $(CACHE)/peers
bench: export PATH := $(PATH):$(PEERS)/bin:$(CACHE)/scip/bin
bench: export OMP_NUM_THREADS = 1
bench: export OPENBLAS_NUM_THREADS = 1
bench:
	@$(PACKAGES) install build figures test bench
	@command -v highs >/dev/null || $(call conda_install,$(PEERS),highs,highs)
	@$(if $(filter integers,$(BENCH)),command -v scip >/dev/null || $(call conda_install,$(CACHE)/scip,scip,scip))
	@$(if $(filter cones quadratic,$(BENCH)),$(call conda_install,$(CACHE)/cones,python,clarabel ecos cvxpy))
	@$(MAKE) $(PARALLEL) $(PROGRAM)
	@$(if $(filter browser,$(BENCH)),$(PACKAGES) install browser && $(MAKE) site)
	$(foreach name,$(BENCH),$(PROGRAM) run lua/tools/bench/$(name).lua $(FOLDER_$(name)) &&) true

FOLDER_programs = $(call quote,$(LPS)) $(EXCEPT)
FOLDER_cones = $(call quote,$(CACHE)/cones/bin/python) $(if $(CONES),$(call quote,$(CONES)))
FOLDER_quadratic = $(call quote,$(CACHE)/cones/bin/python) $(call quote,$(QPS))
FOLDER_browser = $(call quote,$(LPS))
FOLDER_integers = $(call quote,$(MILPS)) $(call quote,$(HARDER)) $(if $(TABLES),$(call quote,$(TABLES)))

# ---- Lint

FILES = $(shell find src tests lua chapters -name '*.[ch]' -o -name '*.cpp' -o -name '*.lua' -o -name '*.js' 2>/dev/null)
LINTED = $(patsubst %,$(BUILD)/lint/%.ok,$(filter %.c %.h %.cpp,$(FILES)))
LUA_FILES = $(filter %.lua,$(FILES))

# .ci/run puts lua-language-server here, since Debian has no package of it.
lint: export PATH := $(PATH):$(CACHE)/tools/bin
lint:
	@$(PACKAGES) check build lint
	@$(MAKE) $(PARALLEL) --keep-going lint-all

lint-all: lint-layers $(if $(LUA_FILES),lint-lua) $(if $(filter lua/%,$(LUA_FILES)),lint-types) \
		$(if $(filter %.js,$(FILES)),lint-web) $(LINTED)
	@echo 'lint: no findings in $(words $(FILES)) files'

$(filter-out %.c.ok,$(LINTED)): $(BUILD)/lint/%.ok: % .clang-format
	@mkdir -p $(@D)
	@clang-format --dry-run --Werror $<
	@touch $@

$(BUILD)/lint/%.c.ok: %.c .clang-format .clang-tidy $(BUILD)/commands
	@mkdir -p $(@D)
	@clang-format --dry-run --Werror $<
	@$(COMPILE) $(if $(filter src/%,$<),-Werror) -MT $@ -c -o $(@:.ok=.o) $<
	@clang-tidy --quiet $< -- $(SOURCE_FLAGS) -fno-caret-diagnostics
	@touch $@

lint-layers:
	@sh src/make/layers.sh

lint-lua:
	@luacheck --quiet --codes --no-color --formatter plain $(LUA_FILES)

# The language server reads the whole folder, so its findings are filtered afterwards.
TYPES = $(BUILD)/lint/types
lint-types:
	@mkdir -p $(TYPES)
	@lua-language-server --check . --checklevel Warning --logpath $(TYPES) --metapath $(TYPES) 2>&1 \
		| sed 's/\x1b\[[0-9;]*m//g; s/.*\r//' >$(TYPES).log
	@grep -q '^Diagnosis complete' $(TYPES).log || { cat $(TYPES).log; exit 1; }
	@! sort -uV $(TYPES).log | grep $(LUA_FILES:%=-e '^%:')

format:
	@clang-format -i $(filter %.c %.h %.cpp,$(FILES)) </dev/null

-include $(wildcard $(foreach root,$(BUILD) $(BUILD)/lint,$(root)/src/*.d $(root)/src/*/*.d $(root)/src/*/*/*.d \
	$(root)/tests/*/*.d $(root)/tests/*/*/*.d))
