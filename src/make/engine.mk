# The engine of the web edition: the program and gnuplot, compiled to WebAssembly. The Makefile includes this.

.PHONY: site-engine

WASM = $(BUILD)/wasm
WASM_CC = emcc -O2 -msimd128 -sSUPPORT_LONGJMP=wasm

# conda-forge pairs this Emscripten with a Binaryen that is too old for it, so a later one goes beside it.
EMSCRIPTEN = $(CACHE)/emscripten-4.0.9
BINARYEN = $(CACHE)/binaryen-121
WITH_EMSCRIPTEN = PATH=$(call quote,$(EMSCRIPTEN)/bin):"$$PATH" EM_BINARYEN_ROOT=$(call quote,$(BINARYEN))

# The libraries are built once for all checkouts, and again if their recipe changes or we call another routine.
ROUTINES = $(sort $(shell grep -ohE '(cblas|LAPACKE)_[a-z0-9_]+\>' src/linalg/*.c))
WASM_LIBRARIES = $(CACHE)/wasm-$(firstword $(shell echo $(WASM_CC) $(ROUTINES) | cat - src/make/wasm_libraries.sh | cksum))

$(WASM)/libraries: FORCE
	@$(call conda_install,$(EMSCRIPTEN),emcc,emscripten=4.0.9)
	@$(call conda_install,$(BINARYEN),wasm-opt,binaryen=121)
	@[ -f $(call quote,$(WASM_LIBRARIES))/gnuplot.a ] || { echo 'Compiling the libraries to WebAssembly, once; this takes minutes.'; \
		$(WITH_EMSCRIPTEN) WASM_CC='$(WASM_CC)' sh src/make/wasm_libraries.sh $(call quote,$(WASM_LIBRARIES)) $(ROUTINES); }
	@mkdir -p $(WASM)
	@[ "$$(cat $@ 2>/dev/null)" = $(call quote,$(WASM_LIBRARIES)) ] || { ln -sfn $(call quote,$(WASM_LIBRARIES)) $(WASM)/lib; \
		echo $(call quote,$(WASM_LIBRARIES)) >$@; }

WASM_SOURCES = $(WEB_ONLY) src/base/number_library.cpp src/main.c $(filter-out src/bind/module.c src/bind/terminal.c \
	src/linalg/threads.c src/linalg/ldl_dissection.c $(filter-out %/bytecode.c %/blas_start.c %/gmp_memory.c,$(STARTUP)),$(SOURCES))
WASM_OBJECTS = $(WASM_SOURCES:%=$(WASM)/%.o)
WASM_COMPILE = $(WITH_EMSCRIPTEN) $(WASM_CC) -Isrc -isystem $(WASM)/lib/include -Werror -MMD -MP -c -o $@ $<

$(WASM)/%.c.o: %.c $(WASM)/libraries
	@mkdir -p $(@D)
	@$(WASM_COMPILE) $(LANGUAGE) $(WARNINGS) -DLUA_HOME='"/halfspace/lua"' -DBYTECODE='"/halfspace/bytecode"'

$(WASM)/%.cpp.o: %.cpp $(WASM)/libraries
	@mkdir -p $(@D)
	@$(WASM_COMPILE) -std=c++17 -fno-exceptions

# A call that disagrees with its function is only a warning of the linker's, but would trap.
# With the stack first, an overflow traps too, and spoils nothing. protocol.js repeats the most memory.
WASM_LINK = $(WITH_EMSCRIPTEN) $(WASM_CC) -o $@ $(filter %.o,$^) -Wno-version-check -Wl,--fatal-warnings -Wl,--stack-first \
	-sSTACK_SIZE=2MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=1GB -sENVIRONMENT=worker -sMODULARIZE -sWASM_ASYNC_COMPILATION=0 \
	--pre-js src/web/engine/instantiate.js -sINVOKE_RUN=0 -sEXIT_RUNTIME -sEXPORTED_RUNTIME_METHODS=FS,callMain,stringToNewUTF8,UTF8ToString

$(WASM)/program.js $(WASM)/gnuplot.js: src/web/engine/instantiate.js src/make/engine.mk

$(WASM)/program.js: $(WASM_OBJECTS) src/web/engine/imports.js
	@$(WASM_LINK) $(WASM)/lib/libraries.a -sDEFAULT_TO_CXX -sEXPORT_NAME=program --js-library src/web/engine/imports.js \
		-sEXPORTED_FUNCTIONS=_main,_free,_page_open,_page_answer

$(WASM)/gnuplot.js: $(WASM)/libraries
	@$(WASM_LINK) $(WASM)/lib/gnuplot.a -Os -sEXPORT_NAME=gnuplot

site-engine: $(WASM)/program.js $(WASM)/gnuplot.js node_modules
	@mkdir -p $(SITE)/assets $(WASM)/licences
	@cp $(WASM)/lib/licences/* $(WASM)/licences
	@cp $(call quote,$(EMSCRIPTEN))/lib/emscripten-4.0.9/LICENSE $(WASM)/licences/emscripten.txt
	@cp $(call quote,$(EMSCRIPTEN))/lib/emscripten-4.0.9/system/lib/libc/musl/COPYRIGHT $(WASM)/licences/musl.txt
	@for module in argparse dkjson; do cp /usr/share/doc/lua-$$module/copyright $(WASM)/licences/$$module.txt; done
	@node src/web/pack.js $(WASM) $(SITE)/assets/engine.js /usr/share/lua/5.4/argparse.lua /usr/share/lua/5.4/dkjson.lua

-include $(WASM_OBJECTS:.o=.d)
