#include "flr-server/events/smtp.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include "flr-server/transfer.h"
#include "lib/content/line_endings.h"
#include "lib/nymph/socket.h"
#include "lib/os/clock.h"

namespace flr::server {
namespace {

MailTls tls_of(const MailSettings& settings) {
  const bool is_local = nymph::is_loopback(settings.host) || settings.host == "localhost";
  return settings.tls.value_or(is_local && settings.ca.empty() ? MailTls::kNo : MailTls::kStarttls);
}

std::string smtp_url(const MailSettings& settings) {
  const MailTls tls = tls_of(settings);
  const std::map<MailTls, std::uint16_t> usual_ports = {
      {MailTls::kNo, 25}, {MailTls::kStarttls, 587}, {MailTls::kYes, 465}};
  const nymph::Address address{settings.host,
                               settings.port != 0 ? settings.port : usual_ports.at(tls)};
  return fmt::format("{}://{}", tls == MailTls::kYes ? "smtps" : "smtp", address.text());
}

void add_mail_headers(Transfer& transfer, const MailSettings& settings, const Mail& mail) {
  transfer.add_header(
      fmt::format("Date: {:%a, %d %b %Y %H:%M:%S} +0000", fmt::gmtime(now_seconds())));
  transfer.add_header(fmt::format("From: FLR <{}>", settings.from));
  transfer.add_header(fmt::format("To: <{}>", mail.to));
  transfer.add_header("Subject: " + mail.subject);
  transfer.add_header(
      fmt::format("Message-ID: <{}{}>", mail.id, settings.from.substr(settings.from.find('@'))));
  // This asks others not to answer with notices of absence.
  transfer.add_header("Auto-Submitted: auto-generated");
}

}  // namespace

std::optional<MailFailure> send_mail(const MailSettings& settings, const Mail& mail,
                                     const std::stop_token& stop) {
  constexpr long kTimeoutSeconds = 60;
  Transfer transfer(smtp_url(settings), "smtp,smtps", kTimeoutSeconds);
  if (tls_of(settings) == MailTls::kStarttls) {
    transfer.set(CURLOPT_USE_SSL, static_cast<long>(CURLUSESSL_ALL));
  }
  if (!settings.ca.empty()) {
    transfer.set(CURLOPT_CAINFO, settings.ca.c_str());
  }
  if (!settings.user.empty()) {
    transfer.set(CURLOPT_USERNAME, settings.user.c_str());
    transfer.set(CURLOPT_PASSWORD, settings.password.c_str());
  }
  const curl_xferinfo_callback is_stopped = [](void* token, curl_off_t, curl_off_t, curl_off_t,
                                               curl_off_t) {
    return static_cast<const std::stop_token*>(token)->stop_requested() ? 1 : 0;
  };
  transfer.set(CURLOPT_XFERINFOFUNCTION, is_stopped);
  transfer.set(CURLOPT_XFERINFODATA, &stop);
  transfer.set(CURLOPT_NOPROGRESS, 0L);
  transfer.set(CURLOPT_MAIL_FROM, settings.from.c_str());
  transfer.add_recipient(mail.to);
  add_mail_headers(transfer, settings, mail);

  const std::string body = with_ending(mail.body, Ending::kCrlf);
  const std::unique_ptr<curl_mime, decltype(&curl_mime_free)> content(
      curl_mime_init(transfer.handle()), curl_mime_free);
  curl_mimepart* part = curl_mime_addpart(content.get());
  curl_mime_data(part, body.data(), body.size());
  curl_mime_type(part, "text/plain; charset=utf-8");
  curl_mime_encoder(part, "quoted-printable");
  transfer.set(CURLOPT_MIMEPOST, content.get());

  const CURLcode result = curl_easy_perform(transfer.handle());
  if (result == CURLE_OK) {
    return std::nullopt;
  }
  // libcurl has one code for a refused sender and a refused recipient. Its text tells them apart.
  std::string cause = transfer.failure(result);
  if (!cause.starts_with("RCPT failed")) {
    return MailFailure{MailFailure::Kind::kServer, std::move(cause)};
  }
  return MailFailure{
      cause.starts_with("RCPT failed: 5") ? MailFailure::Kind::kNever : MailFailure::Kind::kMail,
      std::move(cause)};
}

}  // namespace flr::server
