Feature: A team works on firmware and boards

  Background:
    Given a collection with firmware, and a board that needs a lock
    And alice and bob may write, and have checked it out

  Scenario: Taking turns on a board
    When alice runs "flr lock boards/pcb.brd -m Rerouting"
    Then bob is refused "flr lock boards/pcb.brd" because of "locked by alice"
    And "flr status" tells bob "Rerouting"
    When alice commits "alice's layout" to boards/pcb.brd
    Then bob is refused "flr lock boards/pcb.brd" because of "out of date"
    When bob runs "flr update"
    And bob runs "flr lock boards/pcb.brd"
    Then bob has "alice's layout" in boards/pcb.brd
    And boards/pcb.brd is writable for bob
    And boards/pcb.brd is read-only for alice

  Scenario: A board that was changed on a branch
    When alice runs "flr switch -c rev-b"
    And alice runs "flr lock boards/pcb.brd"
    And alice commits "revision B" to boards/pcb.brd
    Then bob is refused "flr lock boards/pcb.brd" because of "flr merge rev-b"
    When bob runs "flr merge rev-b"
    And bob runs "flr commit"
    And bob runs "flr lock boards/pcb.brd"
    Then bob has "revision B" in boards/pcb.brd

  Scenario: An old release does not hold up the next one
    When alice runs "flr switch -c release-1"
    And alice runs "flr lock boards/pcb.brd"
    And alice commits "a fix for the field" to boards/pcb.brd
    And root runs "flr branch release-1 --exempt"
    And bob runs "flr lock boards/pcb.brd"
    Then boards/pcb.brd is writable for bob

  Scenario: The holder of a lock is away
    When alice runs "flr lock boards/pcb.brd"
    And alice writes "half a layout" to boards/pcb.brd
    And root runs "flr unlock --force boards/pcb.brd -m Urgent"
    And bob runs "flr lock boards/pcb.brd"
    Then "flr update" tells alice "root broke your lock"
    And alice is refused "flr commit -m Layout" because of "locked by bob"
    And alice has "half a layout" in boards/pcb.brd

  Scenario: Handing over unfinished work
    When alice writes "half a driver" to firmware/main.c
    And alice runs "flr shelve driver"
    And bob runs "flr unshelve driver"
    Then bob has "half a driver" in firmware/main.c
    And "flr status" tells alice "no changes"

  Scenario: A firmware engineer leaves the boards on the server
    When bob runs "flr view firmware"
    And bob commits "a new driver" to firmware/main.c
    And alice runs "flr update"
    Then alice has "a new driver" in firmware/main.c
    And alice has "the first layout" in boards/pcb.brd
    And bob has no boards

  Scenario: A revert by mistake
    When alice writes "a day's work" to firmware/main.c
    And alice runs "flr revert ."
    And alice runs "flr undo"
    Then alice has "a day's work" in firmware/main.c

  Scenario: Only the board's designer may change it
    When root runs "flr grant * read --folder boards"
    And root runs "flr grant alice write --folder boards"
    Then bob is refused "flr lock boards/pcb.brd" because of "but not change it"
    And "flr lock boards/pcb.brd" tells alice "locked"
