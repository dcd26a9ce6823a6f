# Included by the Makefile. `make test` needs only Check; the other targets name what they need.

TEST_DIR := $(BUILD)/tests
TABLES := $(TEST_DIR)/tables
CHECK_CFLAGS = $$($(PKG_CONFIG) --cflags check 2>/dev/null | sed 's/-I/-isystem /g')
CHECK_LIBS = $$($(PKG_CONFIG) --libs check 2>/dev/null || echo -lcheck)
TEST_INCLUDES = -Itests -Isrc/runtime -I$(TABLES) -Ifixtures/v1 -Ifixtures/v2 -Ifixtures/v3 -Ifixtures/v4
TEST_OBJECTS := $(patsubst %.c,$(BUILD)/%.o,tests/main.c tests/project/builder.c \
	$(sort $(wildcard tests/unit/*.c tests/runtime/*.c)))
LIBRARY_OBJECTS := $(filter-out %/cli/main.o,$(OBJECTS))

SANITIZE := -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -DPOOL_NO_SLABS
RUN_SCRIPT = KEYBAKE='$(abspath $(KEYBAKE))' BUILD='$(abspath $(BUILD))' CC='$(CC)' MAKE='$(MAKE_COMMAND)' sh

.PHONY: test test-programs test-tables sanitize lint fuzz check-chips check-vectors check-windows check-static bench

test: test-programs
	$(TEST_DIR)/units
	$(TEST_DIR)/many
	$(TEST_DIR)/many-scalar
	@$(RUN_SCRIPT) tests/run-shell $(or $(SUITES),tests/shell/*.sh)

test-programs: $(KEYBAKE) $(TEST_DIR)/units $(TEST_DIR)/many $(TEST_DIR)/many-scalar $(TEST_DIR)/fixtures

# $(call table,NAME,INPUT,OPTIONS) is a header that the tests play.
define table
TEST_TABLES += $(TABLES)/$1.h
$(TABLES)/$1.h: $2 $(KEYBAKE)
	@mkdir -p $$(@D)
	$(KEYBAKE) --strict $3 -o $$@ $2
endef
$(eval $(call table,fresh_delta,fixtures/v1/v1.csv,))
$(eval $(call table,fresh_absolute,fixtures/v1/v1.csv,-e absolute))
$(eval $(call table,fresh_int16,fixtures/v1/v1.csv,-t int16 --frac-bits 2 --progmem))
$(eval $(call table,fresh_int32,fixtures/v1/v1.csv,-t int32 --frac-bits 12 -e absolute --progmem))
$(eval $(call table,fresh_uint16,fixtures/v1/v1.csv,-t uint16 --frac-bits 7 -e absolute))
$(eval $(call table,fresh_curve,fixtures/v1/v1.csv,-e curve --progmem))
$(eval $(call table,fresh_cycle,fixtures/v1/v1.csv,--loop cycle --seam 8))
$(eval $(call table,fresh_heading,fixtures/leaf.txt,--heading))
$(eval $(call table,fresh_jumps,fixtures/v2/source.json,-s Arm/Position --markers --events))
$(eval $(call table,fresh_events,fixtures/v2/source.json,-s Arm/Position --markers --events -t auto --progmem))
$(eval $(call table,fresh_rig,fixtures/v2/source.json,--layers --markers --events -t int32 --frac-bits 8 -e delta))
$(eval $(call table,fresh_bones,fixtures/v3/source.json,--bones --markers --events -t int32 --frac-bits 8 -e delta))
$(eval $(call table,fresh_looks,fixtures/v4/source.json,--layers --markers --events -e curve))
$(eval $(call table,fresh_held,fixtures/v2/source.json,-s Arm/Position))
$(eval $(call table,crowded,tests/runtime/crowded.csv,--events --source-fps 1))
COMMA := ,
CUES := --events --hold pose --hold 'other pose' -t int16 --frac-bits 4
$(eval $(call table,cues_delta,tests/runtime/cues.csv,$(CUES) --source-fps 10))
$(eval $(call table,cues_film,tests/runtime/cues.csv,$(CUES) --source-fps 24000/1001 -e absolute))
$(eval $(call table,lopsided_plain,tests/runtime/lopsided.json,--layers))
$(eval $(call table,lopsided_curve,tests/runtime/lopsided.json,--layers -e curve --tolerance 0.3))
$(eval $(call table,lopsided_stretched,tests/runtime/lopsided.json,--layers -e absolute \
	--scale 2$(COMMA)3 --flip-y --rotate 25 --offset 5$(COMMA)-7))
$(eval $(call table,lopsided_mirrored,tests/runtime/lopsided.json,--layers -t int32 --frac-bits 10 \
	--scale 0.5 --flip-x --rotate -110))
$(eval $(call table,leaf_float,fixtures/leaf.txt,))
$(eval $(call table,leaf_absolute,fixtures/leaf.txt,-e absolute))
$(eval $(call table,leaf_int8,fixtures/leaf.txt,-t int8 --frac-bits 3 --source-fps 29.97 --progmem))
$(eval $(call table,leaf_small,fixtures/leaf.txt,-t uint8 --scale 0.4 -e absolute --progmem))
$(eval $(call table,leaf_curve,fixtures/leaf.txt,-e curve --progmem))
$(eval $(call table,leaf_played,$(TABLES)/leaf_curve.csv,-e absolute --decimals 8))
$(eval $(call table,walk,fixtures/walk.csv,--source-fps 10 -e absolute))
$(eval $(call table,puppet,fixtures/puppet.aep,--comp Idle --comp Greet --events -s Neck/Rotation -s Arm/Rotation -s Jaw/Rotation -t auto))
$(TABLES)/leaf_curve.csv: $(TABLES)/leaf_curve.h
	$(KEYBAKE) -e curve -o $@ fixtures/leaf.txt

test-tables: $(TEST_TABLES)

$(TEST_DIR)/check-found:
	@sh scripts/need check.h check check $(CC) $(TOOL_FLAGS) $(CHECK_CFLAGS)
	@mkdir -p $(@D) && touch $@

# Check's assertions use GNU extensions and convert freely, and a made-up project leaves most
# fields out.
$(TEST_DIR)/%.o: tests/%.c | $(TEST_DIR)/check-found $(TEST_TABLES)
	@mkdir -p $(@D)
	$(CC) $(TOOL_FLAGS) -Wno-pedantic -Wno-missing-field-initializers $(TEST_INCLUDES) $(CHECK_CFLAGS) -MMD -MP -c -o $@ $<

$(TEST_DIR)/units: $(TEST_OBJECTS) $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) $(CHECK_LIBS) -lm $(LDLIBS)

$(TEST_DIR)/fixtures: $(TEST_DIR)/project/fixtures.o $(TEST_DIR)/project/builder.o $(LIBRARY_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lm $(LDLIBS)

$(TEST_DIR)/many-scalar: MANY_FLAGS := -DKB_MANY_SCALAR
$(TEST_DIR)/many $(TEST_DIR)/many-scalar: tests/programs/many.c $(RUNTIME) $(TEST_TABLES)
	$(CC) $(TOOL_FLAGS) $(TEST_INCLUDES) $(MANY_FLAGS) $(LDFLAGS) -o $@ $< -lm

# The install suite builds a tool of its own, which would have no sanitizer.
sanitize:
	$(MAKE) BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' \
		SUITES='$(filter-out %/install.sh,$(wildcard tests/shell/*.sh))' test

# The benchmark makes its own; these only let its source be checked.
$(BUILD)/bench/figure_%.h: fixtures/hero.aep $(KEYBAKE)
	@mkdir -p $(@D)
	$(KEYBAKE) --comp Walk $(if $(filter tracks,$*),-s '*/*',$(if $(filter rig,$*),--layers,--bones)) -o $@ $<

lint: $(TEST_TABLES) example-tables $(patsubst %,$(BUILD)/bench/figure_%.h,rig bones tracks)
	@FLAGS='-std=c11 -funsigned-char -Isrc $(LIBRARY_CFLAGS)' WARNINGS='$(WARNINGS)' $(RUN_SCRIPT) scripts/lint

# Needs clang with libFuzzer. Each reader runs for FUZZ_SECONDS.
FUZZ_SECONDS ?= 60
FUZZERS := clipboard csv expression lottie project script
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZERS:%=fuzz-%)

$(BUILD)/fuzzer-%: tests/fuzz/%.c tests/fuzz/drive.c $(LIBRARY_OBJECTS)
	$(CC) $(TOOL_FLAGS) -fsanitize=fuzzer -o $@ $^ $(LIBRARIES) -lm

.PRECIOUS: $(BUILD)/fuzzer-%
fuzz-%: $(BUILD)/fuzzer-%
	@mkdir -p $(BUILD)/corpus-$*
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=$(if $(filter project,$*),16384,4096) -timeout=20 -verbosity=0 -print_final_stats=1 \
		-dict=tests/fuzz/words -artifact_prefix=$(BUILD)/$*- $(BUILD)/corpus-$* tests/cases tests/fuzz/seeds fixtures

check-chips: $(TEST_TABLES)
	@$(RUN_SCRIPT) tests/run-shell tests/chips/chips.sh

check-vectors: $(TEST_TABLES)
	@$(RUN_SCRIPT) tests/run-shell tests/programs/vectors.sh

check-windows: $(KEYBAKE)
	@BUILD='$(BUILD)' sh scripts/release windows
	@$(RUN_SCRIPT) tests/run-shell tests/windows.sh

check-static:
	@BUILD='$(BUILD)' sh scripts/release linux
	@$(RUN_SCRIPT) tests/run-shell tests/static.sh

bench:
	@BUILD='$(BUILD)' scripts/bench

-include $(TEST_OBJECTS:.o=.d) $(TEST_DIR)/project/fixtures.d
