// The only file that includes Asio. It uses no thread: the view sleeps on the sockets' descriptors,
// and serve() then lets Asio run the handlers that are ready.
#include "features/online/network.hpp"

#include <algorithm>
#include <asio/connect.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/read_until.hpp>
#include <asio/ssl.hpp>
#include <asio/write.hpp>
#include <cstring>
#include <deque>
#include <functional>
#include <system_error>
#include <utility>

#include "textui/text.hpp"

namespace connect4::online {
namespace {

using asio::ip::tcp;
using std::chrono::milliseconds;
using Stream = asio::ssl::stream<tcp::socket>;
using Kind = Network::Report::Kind;

/// Where an SSL_CTX keeps its pointer to the key. Asio has the usual slot.
int keySlot() {
    static const int SLOT = SSL_CTX_get_ex_new_index(0, nullptr, nullptr, nullptr, nullptr);
    return SLOT;
}

unsigned giveKey(SSL* ssl, const char* /*identity*/, unsigned char* out, unsigned room) {
    const auto* key = static_cast<const Key*>(SSL_CTX_get_ex_data(SSL_get_SSL_CTX(ssl), keySlot()));
    if (room < key->size()) return 0;
    std::ranges::copy(*key, out);
    return static_cast<unsigned>(key->size());
}

unsigned giveNameAndKey(SSL* ssl, const char* /*hint*/, char* name, unsigned nameRoom,
                        unsigned char* out, unsigned room) {
    std::strncpy(name, "connect4", nameRoom);
    return giveKey(ssl, name, out, room);
}

/// OpenSSL adds an ephemeral key exchange to a pre-shared key unless it is told not to. So even
/// someone who learns the code later cannot read a recording.
asio::ssl::context tlsWith(Key& key) {
    asio::ssl::context tls(asio::ssl::context::tlsv13);
    SSL_CTX* native = tls.native_handle();
    // A key from these callbacks works only with the suites that use SHA-256.
    SSL_CTX_set_ciphersuites(native, "TLS_CHACHA20_POLY1305_SHA256:TLS_AES_128_GCM_SHA256");
    SSL_CTX_set_psk_server_callback(native, giveKey);
    SSL_CTX_set_psk_client_callback(native, giveNameAndKey);
    SSL_CTX_set_ex_data(native, keySlot(), &key);
    // The host has no certificate and issues no ticket, so only the key lets a guest in.
    SSL_CTX_set_num_tickets(native, 0);
    return tls;
}

// NOLINTBEGIN(bugprone-unused-return-value): Asio returns the error that it has also stored

/// One TCP connection, from its handshake to its end. Its handlers keep it alive.
class LineSocket : public std::enable_shared_from_this<LineSocket> {
public:
    enum class State : std::uint8_t { CONNECTING, HANDSHAKING, OPEN, CLOSED };

    LineSocket(tcp::socket socket, asio::ssl::context& tls) : stream_(std::move(socket), tls) {}

    State state = State::CONNECTING;
    bool hasLine = false;
    /// Why it closed.
    std::error_code error;
    /// The first line of a guest with release 1.
    std::string oldHello;

    void connect(const tcp::resolver::results_type& addresses) {
        // No certificate is trusted, so a host cannot show one in place of the key.
        stream_.set_verify_mode(asio::ssl::verify_peer);
        asio::async_connect(tcpSocket(), addresses, then([this] { handshake(Stream::client); }));
    }

    /// Release 1 begins with the word "connect4", and TLS never begins with a letter.
    void accept() {
        state = State::HANDSHAKING;
        const auto answer = [this] {
            first_ == 'c' ? refuseOldGuest() : handshake(Stream::server);
        };
        tcpSocket().async_receive(asio::buffer(&first_, 1), tcp::socket::message_peek,
                                  then(answer));
    }

    /// The next line is read only after this, so a flood cannot fill the memory.
    std::string takeLine() {
        const std::size_t end = input_.find('\n');
        std::string line = input_.substr(0, end);
        input_.erase(0, end + 1);
        hasLine = false;
        readLine();
        return line;
    }

    void send(const std::string& text) {
        constexpr std::size_t MAX_UNSENT = 1 << 18;
        unsent_ += text;
        unsent_.size() > MAX_UNSENT ? close() : writeNext();
    }

    /// Closing with input unread would reset the connection, and might lose the last lines.
    void finishSending() {
        finishing_ = true;
        writeNext();
    }

    void close(std::error_code cause = {}) {
        if (std::exchange(state, State::CLOSED) == State::CLOSED) return;
        error = cause;
        tcpSocket().close(cause);
    }

    void addTo(PollSet& set) {
        if (hasLine || state == State::CLOSED) return set.within({});
        const bool writes = state == State::CONNECTING || !sending_.empty();
        const auto events = static_cast<short>(writes ? POLLIN | POLLOUT : POLLIN);
        set.descriptors.push_back({tcpSocket().native_handle(), events, 0});
    }

private:
    static constexpr std::size_t ROOM = Network::LONGEST_LINE + 1;

    tcp::socket& tcpSocket() { return stream_.next_layer(); }

    /// The handler of an operation. It closes the socket after an error, and otherwise goes on.
    struct Handler {
        std::shared_ptr<LineSocket> socket;
        std::function<void()> next;

        void operator()(std::error_code failure, const auto&... /*result*/) const {
            failure || socket->state == State::CLOSED ? socket->close(failure) : next();
        }
    };

    Handler then(std::function<void()> next) { return {shared_from_this(), std::move(next)}; }

    void handshake(Stream::handshake_type side) {
        state = State::HANDSHAKING;
        std::error_code ignored;
        tcpSocket().set_option(tcp::no_delay(true), ignored);
        stream_.async_handshake(side, then([this] {
                                    state = State::OPEN;
                                    readLine();
                                }));
    }

    void refuseOldGuest() {
        asio::async_read_until(tcpSocket(), asio::dynamic_buffer(input_, ROOM), '\n', then([this] {
                                   oldHello = input_;
                                   const std::string_view refusal = "refused version\n";
                                   tcpSocket().send(asio::buffer(refusal), 0, error);
                                   close();
                               }));
    }

    void readLine() {
        asio::async_read_until(stream_, asio::dynamic_buffer(input_, ROOM), '\n',
                               then([this] { hasLine = true; }));
    }

    /// A failure is left for the reading side to find, since there may still be lines to read.
    void writeNext() {
        if (!sending_.empty() || state != State::OPEN) return;
        if (unsent_.empty()) {
            std::error_code ignored;
            if (finishing_) tcpSocket().shutdown(tcp::socket::shutdown_send, ignored);
            return;
        }
        std::swap(sending_, unsent_);
        asio::async_write(stream_, asio::buffer(sending_),
                          [self = shared_from_this()](std::error_code, std::size_t) {
                              self->sending_.clear();
                              self->writeNext();
                          });
    }

    Stream stream_;
    char first_ = 0;
    std::string input_;
    std::string sending_;
    std::string unsent_;
    bool finishing_ = false;
};

// NOLINTEND(bugprone-unused-return-value)

using State = LineSocket::State;

/// Why a guest's call has failed.
Network::Report reportOf(std::error_code error) {
    if (error.category() != asio::error::get_ssl_category()) {
        // A tunnel accepts the call even when the host behind it is down, and then hangs up.
        const bool hungUp = error.category() != asio::error::get_system_category();
        return {Kind::UNREACHABLE, hungUp ? "no game answers there" : error.message()};
    }
    switch (ERR_GET_REASON(static_cast<unsigned long>(error.value()))) {
        case SSL_R_WRONG_VERSION_NUMBER:
            return {Kind::REJECTED,
                    "the answer is not encrypted; if your friend has "
                    "connect4 1, they must upgrade"};
        // Which of these two a host sends depends on its version of OpenSSL.
        case SSL_R_SSLV3_ALERT_ILLEGAL_PARAMETER:
        case SSL_R_TLSV1_ALERT_DECRYPT_ERROR: return {Kind::REJECTED, "the code is wrong"};
        default: return {Kind::REJECTED, "no secure connection: " + error.message()};
    }
}

/// The host's end once startListening() has been called, and otherwise the guest's.
class AsioNetwork final : public Network {
public:
    AsioNetwork(const Endpoint& where, const Key& sharedKey) {
        endpoint = where;
        key = sharedKey;
        std::error_code error;
        addresses_ = tcp::resolver(io_).resolve(where.host, std::to_string(where.port),
                                                tcp::resolver::numeric_service, error);
        if (error) throw std::system_error(error, "cannot find " + inQuotes(where.host));
    }

    void startListening() {
        try {
            // This sets SO_REUSEADDR, so a host that was killed gets its port back at once.
            acceptor_ = tcp::acceptor(io_, addresses_.begin()->endpoint());
            acceptor_.listen(2 * MAX_STRANGERS);
            acceptor_.non_blocking(true);
        } catch (const std::system_error& error) {
            throw std::system_error(error.code().value(), std::generic_category(),
                                    "cannot listen on " + printable(endpoint.toString(), 100));
        }
        descriptor_ = acceptor_.native_handle();
        endpoint.port = acceptor_.local_endpoint().port();
    }

    bool isOpen() const override { return open_ != nullptr; }

    PollSet pollSet(Time now) const override {
        PollSet set;
        if (open_) open_->addTo(set);
        for (const auto& one : opening_)
            one->state == State::OPEN ? set.within({}) : one->addTo(set);
        if (acceptor_.is_open() && now >= accepting_.due) {
            set.descriptors.push_back({descriptor_, POLLIN, 0});
        } else if (acceptor_.is_open() || !open_) {
            wakeBy(set, acceptor_.is_open() ? accepting_.due : callDue(), now);
        }
        return set;
    }

    std::optional<Report> serve(Time now) override {
        acceptor_.is_open() ? acceptIfDue(now) : callIfDue(now);
        runHandlers();
        std::optional<Report> report = nextReport();
        runHandlers();
        return report;
    }

    void send(const std::string& text) override {
        if (open_) open_->send(text);
        runHandlers();
    }

    void hangUp() override {
        if (!open_) return;
        if (previous_) previous_->close();
        previous_ = std::exchange(open_, nullptr);
        previous_->finishSending();
        runHandlers();
    }

private:
    void runHandlers() {
        io_.restart();
        io_.poll();
    }

    /// Nobody is locked out for a wrong key, since through a tunnel the friend has the same address
    /// as any stranger.
    void acceptIfDue(Time now) {
        if (!isReadable(descriptor_) || !accepting_.admits(now)) return;
        std::error_code error;
        tcp::socket socket = acceptor_.accept(error);
        if (error) return;
        if (opening_.size() == MAX_STRANGERS) {
            opening_.front()->close();
            opening_.pop_front();
        }
        opening_.emplace_back(std::make_shared<LineSocket>(std::move(socket), tls_))->accept();
    }

    /// When the guest makes its next call, or else when the one in progress times out.
    Time callDue() const { return calledAt_ + milliseconds(opening_.empty() ? 500 : 10000); }

    void callIfDue(Time now) {
        if (open_ || now < callDue()) return;
        if (!opening_.empty()) return opening_.front()->close(asio::error::timed_out);
        opening_.push_back(std::make_shared<LineSocket>(tcp::socket(io_), tls_));
        opening_.back()->connect(addresses_);
        calledAt_ = now;
    }

    std::optional<Report> nextReport() {
        const auto done = std::ranges::find_if(
            opening_, [](const auto& one) { return one->state >= State::OPEN; });
        if (done != opening_.end()) {
            const std::shared_ptr<LineSocket> socket = std::move(*done);
            opening_.erase(done);
            if (!socket->oldHello.empty()) return Report{Kind::OLD_GUEST, socket->oldHello};
            if (socket->state == State::CLOSED) {
                return acceptor_.is_open() ? std::nullopt : std::optional(reportOf(socket->error));
            }
            // The connection before may have died without any sign.
            send("refused someone has joined with the same code from another terminal\n");
            hangUp();
            open_ = socket;
            return Report{Kind::OPENED};
        }
        if (open_ && open_->hasLine) return Report{Kind::LINE, open_->takeLine()};
        if (!open_ || open_->state != State::CLOSED) return std::nullopt;
        open_.reset();
        return Report{Kind::CLOSED};
    }

    asio::io_context io_;
    asio::ssl::context tls_ = tlsWith(key);
    tcp::resolver::results_type addresses_;
    tcp::acceptor acceptor_{io_};
    int descriptor_ = -1;
    /// Each connection is one guess at the key. It also gives a handshake time to finish before
    /// later arrivals can push it out.
    RateLimit accepting_{5, milliseconds(250)};
    Time calledAt_{};
    /// Those that have not proved the key yet, the oldest first.
    std::deque<std::shared_ptr<LineSocket>> opening_;
    std::shared_ptr<LineSocket> open_;
    /// It stays until its last lines have had time to arrive.
    std::shared_ptr<LineSocket> previous_;
};

}  // namespace

std::unique_ptr<Network> Network::listen(const Endpoint& where, const Key& key) {
    auto network = std::make_unique<AsioNetwork>(where, key);
    network->startListening();
    return network;
}

std::unique_ptr<Network> Network::connect(const Endpoint& where, const Key& key) {
    return std::make_unique<AsioNetwork>(where, key);
}

}  // namespace connect4::online
