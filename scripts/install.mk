# Included by the Makefile: install, uninstall and dist.

# SOURCE:DESTINATION for every file but the binary. @PREFIX@ and @VERSION@ are filled in.
# The runtime is in include/ for a plain compiler, and alone in include/keybake/ for CMake and
# pkg-config, which must not give a cross compiler all of /usr/include.
INSTALLED := $(foreach folder,include include/keybake,$(foreach header,$(RUNTIME),$(header):$(folder)/$(notdir $(header)))) \
	$(foreach section,1 3 5 7,man/keybake.$(section):share/man/man$(section)/keybake.$(section)) \
	man/changes.md:share/doc/keybake/changes.md \
	scripts/share/keybake.bash:share/bash-completion/completions/keybake \
	scripts/share/keybake.zsh:share/zsh/site-functions/_keybake \
	scripts/share/keybake.pc.in:lib/pkgconfig/keybake.pc \
	scripts/share/keybake-config.cmake:lib/cmake/keybake/keybake-config.cmake \
	scripts/share/keybake-config-version.cmake.in:lib/cmake/keybake/keybake-config-version.cmake

# Prints the names of the runtime's public functions. Each gets a page that leads to keybake(3).
LIST_FUNCTIONS := sed -n 's/^[A-Za-z].*[ *]\(kb_[a-z0-9_]*\)(.*/\1/p' $(RUNTIME) | sort -u

DIST := keybake-$(VERSION)
DIST_FILES := Makefile README.md LICENSE src tests fixtures man scripts .ci .clang-format .clang-tidy

.PHONY: install uninstall dist

install: $(KEYBAKE)
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 $(KEYBAKE) '$(DESTDIR)$(PREFIX)/bin/'
	@set -e; prefix=$$(printf '%s\n' '$(PREFIX)' | sed 's/[&|\\]/\\&/g; s/ /\\\\ /g'); \
	for pair in $(INSTALLED); do \
		to='$(DESTDIR)$(PREFIX)'/$${pair#*:}; \
		echo "install $$to"; \
		install -d "$${to%/*}"; \
		sed "s|@PREFIX@|$$prefix|; s|@VERSION@|$(VERSION)|" "$${pair%%:*}" >"$$to"; \
		chmod 644 "$$to"; \
	done
	@set -e; for name in $$($(LIST_FUNCTIONS)); do \
		to='$(DESTDIR)$(PREFIX)'/share/man/man3/$$name.3; \
		echo '.so man3/keybake.3' >"$$to"; \
		chmod 644 "$$to"; \
	done

uninstall:
	rm -f '$(DESTDIR)$(PREFIX)/bin/keybake$(EXE)'
	@for pair in $(INSTALLED); do rm -f '$(DESTDIR)$(PREFIX)'/"$${pair#*:}"; done
	@for name in $$($(LIST_FUNCTIONS)); do rm -f '$(DESTDIR)$(PREFIX)'/share/man/man3/$$name.3; done
	@rmdir '$(DESTDIR)$(PREFIX)/lib/cmake/keybake' '$(DESTDIR)$(PREFIX)/include/keybake' \
		'$(DESTDIR)$(PREFIX)/share/doc/keybake' 2>/dev/null || true

dist:
	rm -rf $(BUILD)/$(DIST)
	mkdir -p $(BUILD)/$(DIST)
	cp -R $(DIST_FILES) $(BUILD)/$(DIST)/
	cd $(BUILD) && tar -czf $(DIST).tar.gz $(DIST) && rm -rf $(DIST)
