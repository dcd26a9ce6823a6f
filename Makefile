# make            builds build/keybake         make install    under PREFIX, and DESTDIR
# make test       runs the tests               make dist       writes build/keybake-VERSION.tar.gz
# make examples   builds the SDL2 examples     make bench      measures speed beside other tools
# make manual     renders the man pages as Markdown, with mandoc
# tests/tests.mk has the slower checks. No target installs a package: scripts/quickstart does.
# This keeps to GNU Make 3.81, which macOS ships.

BUILD := build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config

VERSION := $(shell sed -n 's/.*KEYBAKE_VERSION "\(.*\)"/\1/p' src/cli/print.h)
KEYBAKE := $(BUILD)/keybake$(EXE)

# Newer clangs object to an enum constant beside a double, though in C such a constant is an int.
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wvla -Wformat=2 -Wundef -Wno-enum-float-conversion

# Homebrew on Apple silicon is outside the compiler's search path, and libcsv has no pkg-config file.
BREW := $(wildcard /opt/homebrew)
LIBRARY_CFLAGS ?= $(if $(BREW),-isystem $(BREW)/include) $(patsubst -I%,-isystem %,$(shell \
	$(PKG_CONFIG) --cflags libcjson 2>/dev/null || echo -I$(or $(BREW),/usr)/include/cjson))
LIBRARY_CFLAGS := $(LIBRARY_CFLAGS)
LIBRARIES ?= $(if $(BREW),-L$(BREW)/lib) -lcsv $(shell $(PKG_CONFIG) --libs libcjson 2>/dev/null || echo -lcjson) \
	$(if $(filter Darwin,$(shell uname)),-liconv)
SYSTEM_LIBRARIES := -lm $(if $(filter .exe,$(EXE)),-lshlwapi)

# Fused multiply-add would change last digits from one machine to the next, and so would the x87
# arithmetic that compilers for 32-bit x86 use by default.
SSE2_FLAGS := $(if $(shell $(CC) $(CFLAGS) -dM -E - </dev/null 2>/dev/null | grep __i386__),-msse2 -mfpmath=sse)
TOOL_FLAGS = -std=c11 -funsigned-char -ffp-contract=off -fno-math-errno $(SSE2_FLAGS) -Isrc $(LIBRARY_CFLAGS) \
	$(WARNINGS) $(CPPFLAGS) $(CFLAGS)

SOURCES := $(sort $(wildcard $(patsubst %,src/%/*.c,base model script scene scene/host read read/* select bake bake/rig review pack write write/svg cli)))
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o
RUNTIME := $(sort $(wildcard src/runtime/*.h))

.PHONY: all clean manual check-manual
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(KEYBAKE)

$(KEYBAKE): $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $(OBJECTS) $(LIBRARIES) $(SYSTEM_LIBRARIES) $(LDLIBS)

$(BUILD)/src/%.o: src/%.c | $(BUILD)/libraries-found
	@mkdir -p $(@D)
	$(CC) $(TOOL_FLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/embedded.c: scripts/embed $(RUNTIME) | $(BUILD)/libraries-found
	sh scripts/embed $(RUNTIME) >$@

$(BUILD)/embedded.o: $(BUILD)/embedded.c src/cli/embedded.h
	$(CC) $(TOOL_FLAGS) -c -o $@ $<

$(BUILD)/libraries-found:
	@sh scripts/need csv.h libcsv-dev libcsv $(CC) $(TOOL_FLAGS)
	@sh scripts/need cJSON.h libcjson-dev cjson $(CC) $(TOOL_FLAGS)
	@mkdir -p $(@D) && touch $@

# A git host shows these, where it would show the pages as raw mdoc.
PAGES := $(wildcard man/*.[1-9])
RENDER := sh scripts/render-page

manual:
	@for page in $(PAGES); do $(RENDER) $$page >$$page.md || exit; done

lint: check-manual
check-manual:
	@! grep -n '^\.Ql' $(PAGES) || \
		{ echo "error: after a .Ql, mandoc garbles its Markdown; write .Sq Li" >&2; exit 1; }
	@for page in $(PAGES); do $(RENDER) $$page | cmp -s - $$page.md || \
		{ echo "error: $$page.md is out of date; run make manual, which needs mandoc" >&2; exit 1; }; done

clean:
	rm -rf $(BUILD)

include scripts/install.mk tests/tests.mk src/examples/examples.mk
-include $(OBJECTS:.o=.d)
