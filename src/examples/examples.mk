# The examples. Included by the Makefile, which gives BUILD, KEYBAKE, WARNINGS and the compiler.

EXAMPLES := leaves walls eyes ball crowd hero
EXAMPLE_DIR := $(BUILD)/examples
EXAMPLE_PROGRAMS := $(EXAMPLES:%=$(EXAMPLE_DIR)/%)

# These ask the shell, within a recipe, so that no other target looks for SDL. Its headers are
# system headers, which keeps our warnings out of them.
SDL_CFLAGS ?= $$(sdl2-config --cflags | sed 's/-I/-isystem /g')
SDL_LIBS ?= $$(sdl2-config --libs)
PNG_CFLAGS ?= $$($(PKG_CONFIG) --cflags libpng | sed 's/-I/-isystem /g')
PNG_LIBS ?= $$($(PKG_CONFIG) --libs libpng)
EXAMPLE_CC = $(CC) -std=c11 $(WARNINGS) -Isrc/runtime -I$(EXAMPLE_DIR) $(CPPFLAGS) $(CFLAGS)

.PHONY: examples example-tables check-examples need-sdl need-imagemagick
examples: need-sdl $(EXAMPLE_PROGRAMS)
example-tables: $(EXAMPLE_DIR)/leaf.h $(EXAMPLE_DIR)/figure.h $(EXAMPLE_DIR)/hero.h

need-sdl:
	@command -v sdl2-config >/dev/null || \
		{ echo 'error: the examples need SDL2; install libsdl2-dev' >&2; exit 1; }
	@$(PKG_CONFIG) libpng || \
		{ echo 'error: the examples need libpng; install libpng-dev' >&2; exit 1; }

$(EXAMPLE_DIR)/leaf.h: fixtures/leaf.txt $(KEYBAKE)
	@mkdir -p $(@D)
	$(KEYBAKE) -o $@ fixtures/leaf.txt

$(EXAMPLE_DIR)/figure.h: fixtures/walk.csv fixtures/cheer.csv $(KEYBAKE)
	@mkdir -p $(@D)
	$(KEYBAKE) --select '*:xyz' --source-fps 10 --loop wrap --encode absolute -o $@ \
		fixtures/walk.csv fixtures/cheer.csv

$(EXAMPLE_DIR)/hero.h: fixtures/hero.aep $(KEYBAKE)
	@mkdir -p $(@D)
	$(KEYBAKE) --bones --comp Idle --comp Stride --comp Wave --keep 'Hit box' --events \
		--encode curve -o $@ fixtures/hero.aep

$(EXAMPLE_DIR)/%.o: src/examples/%.c $(wildcard src/examples/*.h src/runtime/*.h) | need-sdl
	@mkdir -p $(@D)
	$(EXAMPLE_CC) $(SDL_CFLAGS) $(PNG_CFLAGS) -c -o $@ $<

# It paints fixtures/art.
$(EXAMPLE_DIR)/art: tests/project/art.c | need-sdl
	@mkdir -p $(@D)
	$(EXAMPLE_CC) -Wno-missing-field-initializers $(PNG_CFLAGS) $(LDFLAGS) -o $@ $< $(PNG_LIBS) -lm

$(EXAMPLE_DIR)/leaves: $(EXAMPLE_DIR)/leaf.h
$(EXAMPLE_DIR)/crowd: $(EXAMPLE_DIR)/figure.h
$(EXAMPLE_DIR)/hero: $(EXAMPLE_DIR)/hero.h $(EXAMPLE_DIR)/image.o
$(EXAMPLE_PROGRAMS): $(EXAMPLE_DIR)/%: src/examples/%.c $(EXAMPLE_DIR)/window.o
	$(EXAMPLE_CC) $(LDFLAGS) -DART_FOLDER='"$(CURDIR)/fixtures/art"' -o $@ $< $(filter %.o,$^) \
		$(SDL_LIBS) $(PNG_LIBS) -lm

need-imagemagick:
	@command -v convert >/dev/null || \
		{ echo 'error: check-examples needs ImageMagick; install imagemagick' >&2; exit 1; }

# $(call shoot,EXAMPLE,FRAMES) saves a picture.
shoot = @SDL_VIDEODRIVER=dummy $(EXAMPLE_DIR)/$1 --frames $2 --shot $(EXAMPLE_DIR)/$1-$2.bmp

# $(call expect,PICTURE,COLOUR,CONDITION) finds the n pixels of exactly that colour, and their
# bounding box x, y, w, h. The condition is shell arithmetic on those.
expect = @set -- $$(convert -quiet $(EXAMPLE_DIR)/$1.bmp -fill black +opaque '\#$2' \
		-fill white +opaque black -format '%[fx:round(mean*w*h)] %@' info: | tr x+ '  '); \
	n=$$1 w=$$2 h=$$3 x=$$4 y=$$5; test $$(($3)) = 1 || \
	{ echo "error: $1.bmp has $$n pixels of $2, $${w}x$$h at $$x,$$y; wanted $(strip $3)" >&2; exit 1; }

# A smooth edge is not of the exact colour, and takes up to a pixel off each side.
near = ($1 - $2) * ($1 - $2) <= 4

check-examples: examples $(EXAMPLE_DIR)/art need-imagemagick
# The hero's images are those that their program paints.
	@$(EXAMPLE_DIR)/art $(EXAMPLE_DIR) && for image in fixtures/art/*.png; do \
		compare -metric AE -fuzz 1% $$image $(EXAMPLE_DIR)/$${image##*/} null: 2>/dev/null || \
		{ echo "error: $$image is out of date; run $(EXAMPLE_DIR)/art fixtures/art" >&2; exit 1; }; done
# Leaves of each colour, all over the window.
	$(call shoot,leaves,60)
	$(call expect,leaves-60,C8401E,n > 1500 && w > 600 && h > 350)
	$(call expect,leaves-60,E6B422,n > 1500 && w > 600 && h > 350)
# In 100 frames, the white puck has crept to 210,270, and three walls have sent the yellow to 208,327.
	$(call shoot,walls,100)
	$(call expect,walls-100,FFFFFF,x + w / 2 == 210 && y + h / 2 == 270)
	$(call expect,walls-100,FFD23F,x + w / 2 == 208 && y + h / 2 == 327)
# The pupils look 18 pixels to the right of the centre, and then a blink hides the whites.
	$(call shoot,eyes,60)
	$(call expect,eyes-60,101418,x + w / 2 == 480 + 18 && n > 500)
	$(call shoot,eyes,138)
	$(call expect,eyes-138,FFFFFF,n == 0)
# A ball 88 wide is 80 by 97 at the top, and 126 by 62 on the ground at 460.
	$(call shoot,ball,30)
	$(call expect,ball-30,A81C24,$(call near,w,80) && $(call near,h,97) && y < 100)
	$(call shoot,ball,60)
	$(call expect,ball-60,A81C24,$(call near,w,126) && $(call near,h,62) && $(call near,y + h,460))
# Red shirts and shadows fill the square. The shirt in front is upright, and then flat.
	$(call shoot,crowd,200)
	$(call expect,crowd-200,D1453B,n > 2000 && w > 500 && h > 200)
	$(call expect,crowd-200,BDB29F,n > 8000 && w > 800 && y >= 150)
	$(call expect,crowd-200,18B5B0,h > w && y + h < 450)
	$(call shoot,crowd,330)
	$(call expect,crowd-330,18B5B0,w > h && y > 470)
# From 0.56 s his stride takes him 218 pixels a second, so after 1.3 s his shirt has come from 153
# to 314. His wave has lifted the balloon and shows its hit box, which has yet to reach the moth.
	$(call shoot,hero,78)
	$(call expect,hero-78,E2574C,x < 314 && x + w > 314 && h > 50)
	$(call expect,hero-78,9B4DCA,x + w / 2 < 314 + 50 && y < 60)
	$(call expect,hero-78,FF00AA,x > 314 + 30 && w > 44 && h > 56)
	$(call expect,hero-78,1F7A8C,$(call near,y + h / 2,232))
# He stands where three laps took him, at 807. On the way back, he has hit the moth again.
	$(call shoot,hero,270)
	$(call expect,hero-270,E2574C,x < 807 - 10 && x + w > 807 + 10)
	$(call shoot,hero,420)
	$(call expect,hero-420,FFE27A,x + w < 493 - 50)
	$(call expect,hero-420,1F7A8C,n > 50 && y < 232 - 80)
	@echo 'The pictures of all six examples are as expected.'
