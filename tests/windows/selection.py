"""Which of the ordinary tests also run with flr.exe, and why the others do not."""

# Whole files, by the starts of their names.
LEFT_OUT = {
    "they test the server or the dashboard, which run on Linux": (
        "backup",
        "board",
        "browser",
        "certificates",
        "dashboard",
        "disk_reserve",
        "hidden_comparison",
        "idle_collections",
        "ldap",
        "mail",
        "method_table",
        "monitoring",
        "mqtt",
        "nymph_echo",
        "office_cache",
        "original_methods",
        "packs",
        "reading_backups",
        "reverse_proxy",
        "server",
        "soak",
        "storage",
        "web_",
        "webhooks",
    ),
    "they test the source, or what is built and installed on Linux": (
        "completion",
        "includes",
        "install",
        "make_run",
    ),
    "they need the desktop of Linux; test_app.py drives the app of flr.exe": ("app_",),
    "the released client and its working copies were on Linux": ("formats", "released_"),
    "they inject faults into Linux's C library; test_open_files.py kills flr.exe": ("faults",),
}

# Single tests, with all their parameters unless those are given.
SKIPPED = {
    "it runs a program of Linux; test_system.py has an editor, tools and a bisection": (
        "test_the_message_is_drafted",
        "test_a_long_note_gives_a_short_subject",
        "test_the_editor_writes_the_message",
        "test_a_kept_message_goes_with_the_work_that_is_reverted",
        "test_a_command_finds_a_fault_on_a_merged_branch",
        "test_what_the_command_prints_does_not_spoil_the_json",
        "test_skipped_revisions_are_named_if_they_hide_the_answer",
        "test_a_command_that_cannot_run_judges_nothing",
        "test_uncommitted_work_is_protected",
        "test_a_diff_tool_gets_both_versions",
        "test_the_manuals_build_loop",
    ),
    "it needs names that Windows cannot hold; test_names.py has those": (
        "TestNames",
        "test_patch_applies_every_kind_of_change",
        "test_names_and_bytes_match_gits",
        "test_fossils_stream",
        "test_a_name_that_is_not_utf8_is_shown_escaped_and_stored_exactly",
        "test_users_text_cannot_steer_a_terminal",
        "test_every_command_takes_a_name_literally[*]",
        "test_every_command_takes_a_name_literally[new\\nline]",
        "test_every_command_takes_a_name_literally[back\\\\slash]",
        "test_every_command_takes_a_name_literally[$(x)'\"]",
    ),
    "it needs run bits, symlinks or pipes on the disk; test_modes.py has their stand-ins": (
        "test_the_run_bit_merges_apart_from_the_content",
        "test_a_teammate_picks_up_every_kind_of_change",
        "test_a_link_to_itself_goes_and_returns",
        "test_a_file_and_a_symlink_of_the_same_bytes_replace_each_other",
        "test_a_pipe_is_passed_over",
        "test_a_folder_on_another_file_system",
    ),
    "Wine redraws the console with escapes of its own; test_system.py has colours and prompts": (
        "test_colour_and_pager_only_on_a_terminal",
        "test_login_prompts_only_on_a_terminal",
    ),
    "it reads the saved token, which is encrypted": (
        "test_login_saves_a_private_token_and_logout_revokes_it",
    ),
    "on Windows, two spellings of an accent are two names": (
        "test_another_spelling_of_an_accent_is_no_change",
        "test_a_new_file_joins_a_folder_that_the_disk_spells_otherwise",
    ),
}


def why_skipped(item):
    """The reason for skipping this test of pytest under Wine, or None."""
    if item.path.parent.name == "windows":
        return None
    for reason, starts in LEFT_OUT.items():
        if item.path.name.removeprefix("test_").startswith(starts):
            return reason
    names = {item.name, item.originalname, item.parent.name}
    return next((reason for reason, tests in SKIPPED.items() if names.intersection(tests)), None)
