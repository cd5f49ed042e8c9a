// Roles, folder rules, and the check that every call passes.
#include <gtest/gtest.h>

#include "flr-server/service/service.h"
#include "tests/unit/server_temp_folder.h"

namespace flr::server {
namespace {

using api::Need;
using api::Role;

// A client that is never called back.
class SilentPeer : public nymph::Peer {
 public:
  const std::string& name() const override { return name_; }
  void trust() override { is_trusted = true; }
  void send_callback(const std::string& name, nymph::Array /*arguments*/) override {
    ADD_FAILURE() << "unexpected callback " << name;
  }

  bool is_trusted = false;

 private:
  const std::string name_ = "192.0.2.7";
};

// A server with the private collection "robot", in which nobody has a role yet.
class RightsTest : public testing::Test {
 protected:
  RightsTest() {
    site.collections.create("robot", [](const CatalogEntry& /*entry*/) {});
  }

  User add_user(const std::string& name, bool is_site_admin) {
    site.accounts.users.add({name, std::nullopt, is_site_admin});
    return site.accounts.users.get(name);
  }

  void grant(const User& user, Role role, const std::string& folder = "") {
    rights.grant("robot", {user.grantee(), folder, role});
  }
  void grant_everyone(Role role, const std::string& folder) {
    rights.grant("robot", {kForEveryone, folder, role});
  }

  bool may_write(const User& user, std::string_view path) {
    return rights.write_rules(user, "robot").allow(path);
  }

  std::string token_of(const User& user) {
    return site.accounts.tokens.create(user, "", 0, TokenOrigin::kRequested);
  }

  // Returns the code of the error with which a call is refused, or nullopt if it is admitted.
  std::optional<Code> refusal_of(const std::string& token, Need need,
                                 const std::string& collection = "robot") {
    try {
      Caller::admit(site, peer, {token, collection}, need);
      return std::nullopt;
    } catch (const Error& error) {
      return error.code();
    }
  }

  TempFolder temp;
  Site site{make_data_folder(temp.path())};
  Rights& rights = site.accounts.rights;
  SilentPeer peer;
  const User alice = add_user("alice", false);
  const User bob = add_user("bob", false);
  const User site_admin = add_user("root", true);
};

TEST_F(RightsTest, ARoleCountsForOneUserInOneCollection) {
  grant(alice, Role::kWrite);
  EXPECT_EQ(rights.role_of(alice, "robot"), Role::kWrite);
  EXPECT_EQ(rights.role_of(alice, "other"), Role::kNone);
  EXPECT_EQ(rights.role_of(bob, "robot"), Role::kNone);
  EXPECT_EQ(rights.role_of(site_admin, "robot"), Role::kAdmin);
}

TEST_F(RightsTest, TheDeepestFolderRuleDecides) {
  grant(alice, Role::kWrite);
  grant(alice, Role::kRead, "boards");
  grant(alice, Role::kWrite, "boards/drafts");
  EXPECT_TRUE(may_write(alice, "main.c"));
  EXPECT_FALSE(may_write(alice, "boards/main.brd"));
  EXPECT_TRUE(may_write(alice, "boards/drafts/old/main.brd"));
  EXPECT_TRUE(may_write(alice, "boards2/main.brd"));
}

TEST_F(RightsTest, AUsersOwnRuleBeatsTheRuleForEveryone) {
  grant(bob, Role::kWrite);
  grant(alice, Role::kWrite, "boards");
  grant_everyone(Role::kRead, "boards");
  EXPECT_TRUE(may_write(alice, "boards/main.brd"));
  EXPECT_FALSE(may_write(bob, "boards/main.brd"));
}

TEST_F(RightsTest, FolderRulesDoNotBindAdmins) {
  grant(alice, Role::kAdmin);
  grant_everyone(Role::kRead, "boards");
  EXPECT_TRUE(may_write(alice, "boards/main.brd"));
  EXPECT_TRUE(may_write(site_admin, "boards/main.brd"));
}

TEST_F(RightsTest, ARuleForEveryoneSkipsThoseWhoOnlyReadAPublicCollection) {
  rights.set_public("robot", true);
  grant(alice, Role::kRead);
  grant_everyone(Role::kWrite, "wiki");
  EXPECT_TRUE(may_write(alice, "wiki/home.md"));
  EXPECT_EQ(rights.role_of(bob, "robot"), Role::kRead);
  EXPECT_FALSE(may_write(bob, "wiki/home.md"));
}

TEST_F(RightsTest, AnotherUnicodeSpellingDoesNotEscapeARule) {
  grant(alice, Role::kWrite);
  grant(alice, Role::kRead, "caf\u00e9");
  EXPECT_FALSE(may_write(alice, "cafe\u0301/menu.txt"));
}

TEST_F(RightsTest, AFolderRuleMakesANewcomerAReaderAndDemotesNobody) {
  grant(alice, Role::kWrite, "docs");
  EXPECT_EQ(rights.role_of(alice, "robot"), Role::kRead);
  grant(bob, Role::kWrite);
  grant(bob, Role::kRead, "docs");
  EXPECT_EQ(rights.role_of(bob, "robot"), Role::kWrite);
}

TEST_F(RightsTest, RevokingARoleRemovesTheUsersFolderRulesToo) {
  grant(alice, Role::kWrite, "docs");
  EXPECT_TRUE(rights.revoke("robot", alice.grantee(), ""));
  EXPECT_TRUE(rights.grants("robot").empty());
  EXPECT_FALSE(rights.revoke("robot", alice.grantee(), ""));
}

TEST_F(RightsTest, ANewCollectionInheritsNoRightsFromItsName) {
  rights.grant("arm", {alice.grantee(), "", Role::kAdmin});
  rights.set_public("arm", true);
  api::Envelope envelope{token_of(site_admin), "arm"};
  api::Value request = api::encode(envelope);
  api::Value result = Service(site).handle(peer, api::CreateCollection::kName, request);
  api::throw_if_error(result);
  EXPECT_EQ(rights.role_of(alice, "arm"), Role::kNone);
}

TEST_F(RightsTest, APrivateCollectionLooksLikeAMissingOne) {
  const std::string token = token_of(alice);
  EXPECT_EQ(refusal_of(token, Need::kRead, "robot"), Code::kNotFound);
  EXPECT_EQ(refusal_of(token, Need::kRead, "missing"), Code::kNotFound);

  const Caller caller = Caller::admit(site, peer, {token, ""}, Need::kLogin);
  EXPECT_TRUE(caller.readable_collections().empty());
  grant(alice, Role::kRead);
  EXPECT_EQ(caller.readable_collections().size(), 1);
}

TEST_F(RightsTest, AStrangerMayOnlyReadAPublicCollection) {
  EXPECT_EQ(refusal_of("", Need::kRead), Code::kNotFound);
  rights.set_public("robot", true);
  EXPECT_EQ(refusal_of("", Need::kRead), std::nullopt);
  EXPECT_EQ(refusal_of("", Need::kWrite), Code::kUnauthenticated);
  EXPECT_FALSE(peer.is_trusted);
}

TEST_F(RightsTest, AReaderWhoMayWriteInOneFolderIsAdmittedToWrite) {
  const std::string token = token_of(alice);
  grant(alice, Role::kRead);
  EXPECT_EQ(refusal_of(token, Need::kWrite), Code::kForbidden);
  grant(alice, Role::kWrite, "docs");
  EXPECT_EQ(refusal_of(token, Need::kWrite), std::nullopt);
  EXPECT_EQ(refusal_of(token, Need::kAdmin), Code::kForbidden);
}

TEST_F(RightsTest, ACollectionsAdminIsNoSiteAdmin) {
  grant(alice, Role::kAdmin);
  EXPECT_EQ(refusal_of(token_of(alice), Need::kAdmin), std::nullopt);
  EXPECT_EQ(refusal_of(token_of(alice), Need::kSiteAdmin), Code::kForbidden);
  EXPECT_EQ(refusal_of(site.owner_token, Need::kSiteAdmin), std::nullopt);
}

TEST_F(RightsTest, DisablingAUserOrRevokingATokenTakesEffectAtOnce) {
  const std::string token = token_of(alice);
  site.accounts.users.set_disabled(alice, true);
  EXPECT_EQ(refusal_of(token, Need::kLogin), Code::kUnauthenticated);
  site.accounts.users.set_disabled(alice, false);
  EXPECT_EQ(refusal_of(token, Need::kLogin), std::nullopt);
  site.accounts.tokens.revoke(token);
  EXPECT_EQ(refusal_of(token, Need::kLogin), Code::kUnauthenticated);
}

TEST_F(RightsTest, TheAuditLogRecordsThePeersAddressAndNotOneThatItClaims) {
  const Caller caller =
      Caller::admit(site, peer, {token_of(site_admin), "robot", "192.0.2.99"}, Need::kAdmin);
  caller.audit(AuditEvent::kMadePublic);

  const std::vector<api::AuditEntry> entries = site.accounts.audit.read("robot", {});
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].event, "made-public");
  EXPECT_EQ(entries[0].user, "root");
  EXPECT_EQ(entries[0].address, peer.name());
}

}  // namespace
}  // namespace flr::server
