// How programs report what went wrong: by an NSError, or on a standard stream.

import FoundationEssentials
import Glibc
import Swift

// swift-format-ignore: AlwaysUseLowerCamelCase
let NSLocalizedDescriptionKey = "NSLocalizedDescription"

class NSError: NSObject, Error {
    final let _domain: String
    final let _code: Int
    final let _userInfo: [String: Any]

    init(domain: String, code: Int, userInfo: [String: Any]? = nil) {
        (_domain, _code, _userInfo) = (domain, code, userInfo ?? [:])
        super.init()
    }

    var domain: String { _domain }
    var code: Int { _code }
    var userInfo: [String: Any] { _userInfo }

    var localizedDescription: String {
        userInfo[NSLocalizedDescriptionKey] as? String
            ?? String(_roughly: "The operation could not be completed. (\(domain) error \(code).)")
    }

    override func isEqual(_ object: Any?) -> Bool {
        guard let other = object as? NSError else { return false }
        if other === self || code != other.code || domain != other.domain { return other === self }
        precondition(userInfo.isEmpty && other.userInfo.isEmpty, "the model compares no userInfo")
        return true
    }

    override var hash: Int { code }
}

extension Error {
    /// Foundation's own message names the error's module, which SIL does not.
    var localizedDescription: String {
        (self as? NSError)?.localizedDescription ?? (self as? any LocalizedError)?.errorDescription
            ?? String(_roughly: "The operation could not be completed. (\(self))")
    }
}

class FileHandle: NSObject {
    final let _descriptor: Int

    init(_descriptor: Int) {
        self._descriptor = _descriptor
        super.init()
    }

    static var standardOutput: FileHandle { FileHandle(_descriptor: 1) }
    static var standardError: FileHandle { FileHandle(_descriptor: 2) }

    func write(_ data: Data) { for byte in data { _write(byte, to: _descriptor) } }
    final func write<T: DataProtocol>(contentsOf data: T) throws { write(Data(data)) }
}
