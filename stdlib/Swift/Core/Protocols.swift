// Markers, and the protocols that are too small for a file of their own.

@_marker public protocol Copyable {}
@_marker public protocol Escapable {}
@_marker public protocol BitwiseCopyable: ~Escapable {}
@_marker public protocol SendableMetatype: ~Copyable, ~Escapable {}
@_marker public protocol Sendable: SendableMetatype, ~Copyable, ~Escapable {}

protocol Error: Sendable {}

protocol CaseIterable {
    associatedtype AllCases: Collection = [Self] where AllCases.Element == Self
    static var allCases: AllCases { get }
}

protocol Identifiable<ID> {
    associatedtype ID: Hashable
    var id: ID { get }
}

extension Identifiable where Self: AnyObject {
    var id: ObjectIdentifier { ObjectIdentifier(self) }
}

protocol RawRepresentable<RawValue> {
    associatedtype RawValue
    init?(rawValue: RawValue)
    var rawValue: RawValue { get }
}

extension RawRepresentable where Self: Hashable, RawValue: Hashable {
    var hashValue: Int { _hashValue(for: self) }
    func hash(into hasher: inout Hasher) { rawValue.hash(into: &hasher) }
    func _rawHashValue(seed: Int) -> Int { _hash(self, seed: seed) }
}

func == <T: RawRepresentable>(x: T, y: T) -> Bool where T.RawValue: Equatable {
    x.rawValue == y.rawValue
}

func != <T: RawRepresentable>(x: T, y: T) -> Bool where T.RawValue: Equatable {
    x.rawValue != y.rawValue
}

func != <T: Equatable & RawRepresentable>(x: T, y: T) -> Bool where T.RawValue: Equatable {
    x.rawValue != y.rawValue
}
