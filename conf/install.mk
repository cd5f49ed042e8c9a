# Installing, and Debian packages. The Makefile includes this.

PREFIX ?= /usr/local
DEB_DIR ?= $(BUILD)
ROOT = $(DESTDIR)$(PREFIX)
# Debian's zsh looks in the first below /usr, and in the second below /usr/local.
ZSH_FOLDER = share/zsh/$(if $(filter /usr,$(PREFIX)),vendor-completions,site-functions)
MENU_ENTRY := share/applications/flr.desktop
MENU_ICON := share/icons/hicolor/scalable/apps/flr.svg
KICAD_CONVERTER := share/flr/kicad_board_svg.py
SERVER_PROGRAMS := flr-server flr-fcgi
UNITS := flr-server.service flr-backup.service flr-backup.timer

.PHONY: install install-client install-server uninstall deb
install: install-client install-server
install-client: install-program/flr install-licences/flr
	sed 's|@BIN@|$(PREFIX)/bin|' conf/desktop/flr.desktop | install -D -m 644 /dev/stdin "$(ROOT)/$(MENU_ENTRY)"
	install -D -m 644 lib/web/static/icon.svg "$(ROOT)/$(MENU_ICON)"

install-program/%: $(BUILD)/bin/%
	install -D $< "$(ROOT)/bin/$*"
	$< --man-page | install -D -m 644 /dev/stdin "$(ROOT)/share/man/man1/$*.1"
	$< --completion | install -D -m 644 /dev/stdin "$(ROOT)/share/bash-completion/completions/$*"
	$< --completion zsh | install -D -m 644 /dev/stdin "$(ROOT)/$(ZSH_FOLDER)/_$*"
	$< --completion fish | install -D -m 644 /dev/stdin "$(ROOT)/share/fish/vendor_completions.d/$*.fish"

install-licences/%: $(MODULES)/licences.txt
	install -D -m 644 $< "$(ROOT)/share/doc/$*/viewer-licences.txt"

install-unit/%: conf/systemd/%
	sed 's|@BIN@|$(PREFIX)/bin|' $< | install -D -m 644 /dev/stdin "$(ROOT)/lib/systemd/system/$*"

install-server: $(addprefix install-program/,$(SERVER_PROGRAMS)) $(addprefix install-unit/,$(UNITS)) \
	install-licences/flr-server
	install -D -m 644 conf/systemd/flr.sysusers "$(ROOT)/lib/sysusers.d/flr.conf"
	install -D conf/converters/kicad_board_svg.py "$(ROOT)/$(KICAD_CONVERTER)"

# Data folders and the user flr stay.
uninstall:
	for program in flr $(SERVER_PROGRAMS); do \
		rm -f "$(ROOT)/bin/$$program" "$(ROOT)/share/man/man1/$$program.1" \
			"$(ROOT)/share/doc/$$program/viewer-licences.txt" \
			"$(ROOT)/share/bash-completion/completions/$$program" \
			"$(ROOT)/$(ZSH_FOLDER)/_$$program" "$(ROOT)/share/fish/vendor_completions.d/$$program.fish"; \
	done
	for unit in $(UNITS); do rm -f "$(ROOT)/lib/systemd/system/$$unit"; done
	rm -f "$(ROOT)/lib/sysusers.d/flr.conf" "$(ROOT)/$(MENU_ENTRY)" "$(ROOT)/$(MENU_ICON)" "$(ROOT)/$(KICAD_CONVERTER)"

deb: $(PROGRAMS) $(MODULES)/licences.txt | deb-packages
	rm -rf $(BUILD)/deb
	$(MAKE) $(addprefix --old-file=,$^) install-client PREFIX=/usr DESTDIR=$(BUILD)/deb/flr
	$(MAKE) $(addprefix --old-file=,$^) install-server PREFIX=/usr DESTDIR=$(BUILD)/deb/flr-server
	conf/make-deb.sh flr $(VERSION) $(BUILD)/deb/flr "$(DEB_DIR)"
	conf/make-deb.sh flr-server $(VERSION) $(BUILD)/deb/flr-server "$(DEB_DIR)"
