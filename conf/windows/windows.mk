# flr.exe and its installer, cross-built with mingw-w64. The Makefile includes this.
# docs/windows.md says how they are used and tested.

WINDOWS := $(BUILD)/windows
# The libraries are built once and kept here. Several clones can share one such folder.
WINDOWS_LIBRARIES ?= $(WINDOWS)/libraries
WINDOWS_OPTIMIZING ?= -O2
WINDOWS_TOOL := x86_64-w64-mingw32
WINDOWS_CXX := $(WINDOWS_TOOL)-g++-posix

.PHONY: windows windows-test windows-quick-test windows-team windows-bench
windows: $(WINDOWS)/flr.exe $(WINDOWS)/flr-setup.exe

# ---- Libraries, by the names of their Debian source packages. The slowest come first.

WINDOWS_SOURCE_PACKAGES := openssl libgit2 sqlite3 libzstd re2 cpp-httplib pcre2 fmtlib uchardet utf8proc http-parser
built_library = $(patsubst %,$(WINDOWS_LIBRARIES)/licences/%.txt,$(1))

$(call built_library,libgit2): $(call built_library,http-parser pcre2)
$(WINDOWS_LIBRARIES)/licences/%.txt: conf/windows/build-library.sh | windows-packages
	@mkdir -p $(@D)
	@echo "build $* for Windows"
	+@CFLAGS='$(WINDOWS_OPTIMIZING)' $< $* $(WINDOWS_LIBRARIES) >$(WINDOWS_LIBRARIES)/$*.log 2>&1 || \
		{ tail -n 30 $(WINDOWS_LIBRARIES)/$*.log; false; }

# These three are only headers, which serve every system. The rest of /usr/include must stay unseen.
$(WINDOWS_LIBRARIES)/headers-copied: conf/packages/client.txt | windows-packages
	@mkdir -p $(@D)/include
	@cp -r $(addprefix /usr/include/,CLI kainjow nlohmann) $(@D)/include
	@touch $@

# ---- flr.exe

NOT_FOR_WINDOWS := lib/os/posix/% lib/nymph/example/% \
	$(addprefix lib/nymph/,connection.cpp dispatcher.cpp server.cpp)
WINDOWS_SOURCES = $(filter-out $(NOT_FOR_WINDOWS),$(call sources,lib flr-client))
WINDOWS_OBJECTS = $(patsubst $(BUILD)/obj/%,$(WINDOWS)/obj/%,$(call grouped,$(WINDOWS_SOURCES)))
WINDOWS_DEFINES := -D_WIN32_WINNT=0x0A00 -DWIN32_LEAN_AND_MEAN -DUTF8PROC_STATIC
WINDOWS_LANGUAGE = $(LANGUAGE) $(WINDOWS_DEFINES) -isystem $(WINDOWS_LIBRARIES)/include
# For clang-tidy, which takes the libraries' headers from Linux and so need not wait for their build.
WINDOWS_CXX_HEADERS := /usr/lib/gcc/$(WINDOWS_TOOL)/12-posix/include/c++
WINDOWS_FOR_CLANG = --target=$(WINDOWS_TOOL) $(WINDOWS_DEFINES) -nostdinc++ \
	-isystem $(WINDOWS_CXX_HEADERS) -isystem $(WINDOWS_CXX_HEADERS)/$(WINDOWS_TOOL) \
	-idirafter /usr/include -idirafter /usr/include/$(shell g++ -print-multiarch)
WINDOWS_COMPILE = $(WINDOWS_CXX) $(WINDOWS_LANGUAGE) $(WARNINGS) $(WINDOWS_OPTIMIZING) -Wa,-mbig-obj -MMD -MP
WINDOWS_LIBS := -lgit2 -lpcre2-8 -lhttp_parser -lz -lsqlite3 -lzstd -lfmt -lutf8proc -luchardet \
	-lre2 -lhttplib -lssl -lcrypto -lws2_32 -lcrypt32 -lbcrypt -lole32 -lshlwapi

$(WINDOWS)/obj/precompiled.h.gch: lib/base/precompiled.h $(BUILD)/obj/version-$(VERSION) \
	$(WINDOWS_LIBRARIES)/headers-copied \
	$(call built_library,$(WINDOWS_SOURCE_PACKAGES))
	@mkdir -p $(@D)
	@cp $< $(basename $@)
	@$(WINDOWS_COMPILE) -x c++-header $(basename $@) -o $@

$(WINDOWS)/obj/%.o: $$(call members,$$*) $(WINDOWS)/obj/precompiled.h.gch
	@mkdir -p $(@D)
	@echo "compile $* for Windows"
	@printf '#include "%s"\n' $(call members,$*) | \
		$(WINDOWS_COMPILE) -include $(WINDOWS)/obj/precompiled.h -x c++ -c - -o $@

$(WINDOWS)/obj/client-files.o: conf/embed-files.sh $(CLIENT_FILES) | windows-packages
	@mkdir -p $(@D)
	@$< $(BUILD) $(filter-out $<,$^) | $(WINDOWS_CXX) $(LANGUAGE) -x c++ -c - -o $@

$(WINDOWS)/obj/resources.o: $(addprefix conf/windows/flr.,rc manifest ico) \
	$(BUILD)/obj/version-$(VERSION) | windows-packages
	@mkdir -p $(@D)
	@$(WINDOWS_TOOL)-windres -DVERSION='\"$(VERSION)\"' -DNUMBERS=$(subst .,$(COMMA),$(VERSION)),0 $< $@

COMMA := ,
WINDOWS_PARTS = $(WINDOWS_OBJECTS) $(addprefix $(WINDOWS)/obj/,client-files.o resources.o) \
	conf/windows/exports.def
# Threads get the stack that they have on Linux.
WINDOWS_LINK = $(WINDOWS_CXX) -static -s -Wl,--stack,8388608 -L$(WINDOWS_LIBRARIES)/lib
$(WINDOWS)/flr.exe: $$(WINDOWS_PARTS)
	@echo "link $@"
	@$(WINDOWS_LINK) $^ $(WINDOWS_LIBS) -o $@

# ---- The installer

$(WINDOWS)/edit-path.exe: conf/windows/edit_path.cpp | windows-packages
	@mkdir -p $(@D)
	@$(WINDOWS_LINK) $(WINDOWS_LANGUAGE) $(WARNINGS) -Os -municode $< -o $@

# What is linked in from Debian's binary packages, and the full texts that their notices refer to.
OTHER_NOTICES := libcli11-dev libkainjow-mustache-dev nlohmann-json3-dev libz-mingw-w64-dev mingw-w64-x86-64-dev \
	gcc-mingw-w64-base unicode-data
LICENCE_TEXTS := $(addprefix /usr/share/common-licenses/,Apache-2.0 GPL-2 GPL-3 LGPL-2.1 MPL-1.1)
$(WINDOWS)/flr-setup.exe: conf/windows/installer.nsi $(WINDOWS)/flr.exe $(WINDOWS)/edit-path.exe $(MODULES)/licences.txt
	@echo "pack $@"
	@rm -rf $(WINDOWS)/licences && mkdir $(WINDOWS)/licences
	@cp $(call built_library,$(WINDOWS_SOURCE_PACKAGES)) $(WINDOWS)/licences
	@cp $(MODULES)/licences.txt $(WINDOWS)/licences/viewers.txt
	@set -e; for name in $(OTHER_NOTICES); do \
		cp /usr/share/doc/$$name/copyright $(WINDOWS)/licences/$$name.txt; done
	@set -e; for text in $(LICENCE_TEXTS); do cp $$text $(WINDOWS)/licences/$${text##*/}.txt; done
	@find $(WINDOWS)/licences -type f -printf 'Delete "$$INSTDIR\\licences\\%f"\n' >$(WINDOWS)/remove-licences.nsh
	@makensis -V2 -WX -DVERSION=$(VERSION) -DFOLDER=$(abspath $(WINDOWS)) $<

# ---- Tests under Wine

# flr.exe with the rules of Windows that Wine does not keep.
$(WINDOWS)/flr-strict.exe: tests/windows/strict_rules.cpp $$(WINDOWS_PARTS)
	@$(WINDOWS_LINK) $(WINDOWS_LANGUAGE) $(WARNINGS) $^ $(WINDOWS_LIBS) -o $@

$(WINDOWS)/other-program.exe: tests/windows/other_program.cpp | windows-packages
	@mkdir -p $(@D)
	@$(WINDOWS_LINK) $(WINDOWS_LANGUAGE) $(WARNINGS) -municode $< -lcrypt32 -o $@

$(WINDOWS)/git-relay.exe: tests/windows/git_relay.cpp | windows-packages
	@mkdir -p $(@D)
	@$(WINDOWS_LINK) $(WINDOWS_LANGUAGE) $(WARNINGS) -municode $< -o $@

WINE_TEST_NEEDS := windows all $(SHIMS) $(VENV)/ready \
	$(addprefix $(WINDOWS)/,flr-strict.exe other-program.exe git-relay.exe)
WITH_WINE = conf/windows/with-wine.sh $(WINDOWS)/wine
WINE_PYTEST = $(WITH_WINE) env $(PYTEST) $(PYTEST_FLAGS)

windows-test: $(WINE_TEST_NEEDS) | wine-packages
	$(WINE_PYTEST) -rs tests

windows-quick-test: $(WINE_TEST_NEEDS) | wine-packages
	$(WINE_PYTEST) tests/windows tests/test_team_stories.py

windows-team: $(WINE_TEST_NEEDS) | wine-packages
	$(WITH_WINE) $(MAKE) team

windows-bench: windows | wine-packages
	$(WITH_WINE) $(MAKE) bench BENCH_FLAGS='--parts wine $(BENCH_FLAGS)'

-include $(shell find $(WINDOWS)/obj -name '*.d' 2>/dev/null)
