// What the standard library declares beyond the types that the prelude implements (types.swift).
// Nothing here has code: it is known so that the types in compiler output can be inferred and checked.

// Aliases
typealias Void = ()
typealias AnyClass = any AnyObject.Type
typealias Codable = Decodable & Encodable
typealias Float32 = Float
typealias Float64 = Double
typealias CChar = Int8
typealias CSignedChar = Int8
typealias CShort = Int16
typealias CInt = Int32
typealias CLong = Int
typealias CLongLong = Int64
typealias CUnsignedChar = UInt8
typealias CUnsignedShort = UInt16
typealias CUnsignedInt = UInt32
typealias CUnsignedLong = UInt
typealias CUnsignedLongLong = UInt64
typealias CFloat = Float
typealias CDouble = Double
typealias CBool = Bool
typealias UnicodeScalar = Unicode.Scalar
typealias CountableRange<Bound> = Range<Bound>
typealias CountableClosedRange<Bound> = ClosedRange<Bound>

// Protocols
protocol Copyable {}
protocol Escapable {}
protocol BitwiseCopyable {}
protocol SendableMetatype {}
protocol Sendable : SendableMetatype {}
protocol Error : Sendable {}
protocol Actor : AnyObject, Sendable {}
protocol Equatable {}
protocol Hashable : Equatable {}
protocol Comparable : Equatable {}
protocol Encodable {}
protocol Decodable {}
protocol Encoder {}
protocol Decoder {}
protocol CodingKey : CustomDebugStringConvertible, CustomStringConvertible, Sendable {}
protocol SingleValueEncodingContainer {}
protocol SingleValueDecodingContainer {}
protocol UnkeyedEncodingContainer {}
protocol UnkeyedDecodingContainer {}
protocol CustomStringConvertible {}
protocol CustomDebugStringConvertible {}
protocol LosslessStringConvertible : CustomStringConvertible {}
protocol CustomReflectable {}
protocol TextOutputStream {}
protocol TextOutputStreamable {}
protocol RandomNumberGenerator {}
protocol CVarArg {}
protocol _AnyHashableBox {}
protocol ExpressibleByNilLiteral {}
protocol _ExpressibleByBuiltinIntegerLiteral {}
protocol _ExpressibleByBuiltinFloatLiteral {}
protocol AdditiveArithmetic : Equatable {}
protocol SignedNumeric : Numeric {}
protocol UnsignedInteger : BinaryInteger {}
protocol SignedInteger : BinaryInteger, SignedNumeric {}
protocol FixedWidthInteger : BinaryInteger, LosslessStringConvertible where Self.Magnitude : FixedWidthInteger, Self.Magnitude : UnsignedInteger, Self.Stride : FixedWidthInteger, Self.Stride : SignedInteger {}
protocol BidirectionalCollection : Collection where Self.Indices : BidirectionalCollection, Self.SubSequence : BidirectionalCollection {}
protocol RandomAccessCollection : BidirectionalCollection where Self.Indices : RandomAccessCollection, Self.SubSequence : RandomAccessCollection {}
protocol MutableCollection : Collection where Self.SubSequence : MutableCollection {}
protocol RangeReplaceableCollection : Collection where Self.SubSequence : RangeReplaceableCollection {}
protocol Differentiable {
  associatedtype TangentVector : AdditiveArithmetic, Differentiable where Self.TangentVector == Self.TangentVector.TangentVector
}
protocol ExpressibleByIntegerLiteral {
  associatedtype IntegerLiteralType : _ExpressibleByBuiltinIntegerLiteral
}
protocol ExpressibleByFloatLiteral {
  associatedtype FloatLiteralType : _ExpressibleByBuiltinFloatLiteral
}
protocol ExpressibleByArrayLiteral {
  associatedtype ArrayLiteralElement
}
protocol RawRepresentable {
  associatedtype RawValue
}
protocol Identifiable {
  associatedtype ID : Hashable
}
protocol CaseIterable {
  associatedtype AllCases : Collection where Self == Self.AllCases.Element
}
protocol Numeric : AdditiveArithmetic, ExpressibleByIntegerLiteral {
  associatedtype Magnitude : Comparable, Numeric
}
protocol Strideable : Comparable {
  associatedtype Stride : Comparable, SignedNumeric
}
protocol BinaryInteger : CustomStringConvertible, Hashable, Numeric, Strideable where Self.Magnitude : BinaryInteger, Self.Magnitude == Self.Magnitude.Magnitude {
  associatedtype Words : RandomAccessCollection where Self.Words.Element == UInt, Self.Words.Index == Int
}
protocol FloatingPoint : Hashable, SignedNumeric, Strideable where Self == Self.Magnitude {
  associatedtype Exponent : SignedInteger
}
protocol BinaryFloatingPoint : ExpressibleByFloatLiteral, FloatingPoint {
  associatedtype RawSignificand : UnsignedInteger
  associatedtype RawExponent : UnsignedInteger
}
protocol IteratorProtocol {
  associatedtype Element
}
protocol Sequence {
  associatedtype Element where Self.Element == Self.Iterator.Element
  associatedtype Iterator : IteratorProtocol
}
protocol Collection : Sequence {
  associatedtype Index : Comparable where Self.Index == Self.Indices.Element, Self.Index == Self.Indices.Index, Self.Index == Self.SubSequence.Index
  associatedtype SubSequence : Collection where Self.Element == Self.SubSequence.Element, Self.SubSequence == Self.SubSequence.SubSequence
  associatedtype Indices : Collection where Self.Indices == Self.Indices.SubSequence
}
protocol LazySequenceProtocol : Sequence {
  associatedtype Elements : Sequence where Self.Element == Self.Elements.Element
}
protocol RangeExpression {
  associatedtype Bound : Comparable
}
protocol SetAlgebra : Equatable, ExpressibleByArrayLiteral {
  associatedtype Element
}
protocol OptionSet : RawRepresentable, SetAlgebra {}
protocol StringProtocol : BidirectionalCollection, Comparable, Hashable, LosslessStringConvertible, TextOutputStream, TextOutputStreamable where Self.Element == Character, Self.Index == String.Index, Self.SubSequence : StringProtocol {
  associatedtype UTF8View : Collection where Self.UTF8View.Element == UInt8, Self.UTF8View.Index == String.Index
  associatedtype UTF16View : BidirectionalCollection where Self.UTF16View.Element == UInt16, Self.UTF16View.Index == String.Index
  associatedtype UnicodeScalarView : BidirectionalCollection where Self.UnicodeScalarView.Element == Unicode.Scalar, Self.UnicodeScalarView.Index == String.Index
}
extension Optional : Differentiable where Wrapped : Differentiable {}
extension Array : Differentiable where Element : Differentiable {}

// The stored properties that Swift really gives to the types that the prelude models otherwise.
extension String {
  var _guts: _StringGuts
  typealias Element = Character
  typealias Indices = DefaultIndices<String>
  typealias SubSequence = Substring
}
extension DefaultStringInterpolation {
  var _storage: String
}
extension __ContiguousArrayStorageBase {
  var countAndCapacity: _ArrayBody
}
extension ContiguousArray {
  var _buffer: _ContiguousArrayBuffer<Element>
}
extension ArraySlice {
  var _buffer: _SliceBuffer<Element>
}
extension Slice {
  var _startIndex: Base.Index
  var _endIndex: Base.Index
  var _base: Base
}
extension IndexingIterator {
  var _elements: Elements
  var _position: Elements.Index
  typealias Iterator = IndexingIterator<Elements>
}
extension SIMD2 {
  var _storage: Scalar.SIMD2Storage
}
extension SIMD3 {
  var _storage: Scalar.SIMD4Storage
}
extension SIMD4 {
  var _storage: Scalar.SIMD4Storage
}
extension StrideTo {
  var _start: Element
  var _end: Element
  var _stride: Element.Stride
}
extension StrideThrough {
  var _start: Element
  var _end: Element
  var _stride: Element.Stride
}
extension StrideToIterator {
  var _start: Element
  var _end: Element
  var _stride: Element.Stride
  var _current: (index: Int?, value: Element)
}
extension StrideThroughIterator {
  var _start: Element
  var _end: Element
  var _stride: Element.Stride
  var _current: (index: Int?, value: Element)
  var _didReturnEnd: Bool
}
extension PartialRangeFrom.Iterator {
  var _current: Bound
}
extension ReversedCollection.Iterator {
  var _base: Base
  var _position: Base.Index
}
extension EnumeratedSequence.Iterator {
  var _base: Base.Iterator
  var _count: Int
}
extension Zip2Sequence.Iterator {
  var _baseStream1: Sequence1.Iterator
  var _baseStream2: Sequence2.Iterator
  var _reachedEnd: Bool
}
extension PrefixSequence {
  var _base: Base
  var _maxLength: Int
}
extension PrefixSequence.Iterator {
  var _base: Base.Iterator
  var _remaining: Int
}
extension DropFirstSequence {
  var _base: Base
  var _limit: Int
}
extension FlattenSequence.Iterator {
  var _base: Base.Iterator
  var _inner: Base.Element.Iterator?
}
extension ReversedCollection {
  struct Index {
    var base: Base.Index
  }
}

// Numbers
struct Int128 {
  var _value: Builtin.Int128
  typealias Stride = Int
}
struct UInt128 {
  var _value: Builtin.Int128
  typealias Stride = Int
}
struct Float16 {
  var _value: Builtin.FPIEEE16
  typealias Stride = Float16
}
struct Float80 {
  var _value: Builtin.FPIEEE80
  typealias Stride = Float80
}
struct Duration {
  var _low: UInt64
  var _high: Int64
}
extension Double {
  struct SIMD2Storage { var _value: Builtin.Vec2xFPIEEE64 }
  struct SIMD4Storage { var _value: Builtin.Vec4xFPIEEE64 }
  struct SIMD8Storage { var _value: Builtin.Vec8xFPIEEE64 }
  struct SIMD16Storage { var _value: Builtin.Vec16xFPIEEE64 }
  struct SIMD32Storage { var _value: Builtin.Vec32xFPIEEE64 }
  struct SIMD64Storage { var _value: Builtin.Vec64xFPIEEE64 }
}
extension Float {
  struct SIMD2Storage { var _value: Builtin.Vec2xFPIEEE32 }
  struct SIMD4Storage { var _value: Builtin.Vec4xFPIEEE32 }
  struct SIMD8Storage { var _value: Builtin.Vec8xFPIEEE32 }
  struct SIMD16Storage { var _value: Builtin.Vec16xFPIEEE32 }
  struct SIMD32Storage { var _value: Builtin.Vec32xFPIEEE32 }
  struct SIMD64Storage { var _value: Builtin.Vec64xFPIEEE32 }
}
struct SIMD8<Scalar> {
  var _storage: Scalar.SIMD8Storage
}
struct SIMD16<Scalar> {
  var _storage: Scalar.SIMD16Storage
}
struct SIMD32<Scalar> {
  var _storage: Scalar.SIMD32Storage
}
struct SIMD64<Scalar> {
  var _storage: Scalar.SIMD64Storage
}

// Pointers
struct UnsafePointer<Pointee> {
  var _rawValue: Builtin.RawPointer
  typealias Stride = Int
}
struct UnsafeMutablePointer<Pointee> {
  var _rawValue: Builtin.RawPointer
  typealias Stride = Int
}
struct UnsafeRawPointer {
  var _rawValue: Builtin.RawPointer
  typealias Stride = Int
}
struct UnsafeMutableRawPointer {
  var _rawValue: Builtin.RawPointer
  typealias Stride = Int
}
struct OpaquePointer {
  var _rawValue: Builtin.RawPointer
}
struct ObjectIdentifier {
  var _value: Builtin.RawPointer
}
struct Unmanaged<Instance : AnyObject> {
  unowned(unsafe) var _value: Instance
}
struct UnsafeBufferPointer<Element> {
  var _position: UnsafePointer<Element>?
  var count: Int
  typealias Index = Int
  typealias Indices = Range<Int>
  typealias SubSequence = Slice<Self>
  struct Iterator {
    var _position: UnsafePointer<Element>?
    var _end: UnsafePointer<Element>?
    typealias Element = Element
  }
}
struct UnsafeMutableBufferPointer<Element> {
  var _position: UnsafeMutablePointer<Element>?
  var count: Int
  typealias Index = Int
  typealias Indices = Range<Int>
  typealias Iterator = UnsafeBufferPointer<Element>.Iterator
  typealias SubSequence = Slice<Self>
}
struct UnsafeRawBufferPointer {
  var _position: UnsafeRawPointer?
  var _end: UnsafeRawPointer?
  typealias Element = UInt8
  typealias Index = Int
  typealias Indices = Range<Int>
  typealias SubSequence = Slice<Self>
  struct Iterator {
    var _position: UnsafeRawPointer?
    var _end: UnsafeRawPointer?
    typealias Element = UInt8
  }
}
struct UnsafeMutableRawBufferPointer {
  var _position: UnsafeMutableRawPointer?
  var _end: UnsafeMutableRawPointer?
  typealias Element = UInt8
  typealias Index = Int
  typealias Indices = Range<Int>
  typealias Iterator = UnsafeRawBufferPointer.Iterator
  typealias SubSequence = Slice<Self>
}
struct Span<Element> : ~Escapable {
  var _pointer: UnsafeRawPointer?
  var _count: Int
}
struct RawSpan : ~Escapable {
  var _pointer: UnsafeRawPointer?
  var _count: Int
}
class ManagedBuffer<Header, Element> {
  var header: Header
}

// Strings
struct _StringObject {
  var _countAndFlagsBits: UInt64
  var _object: Builtin.BridgeObject
}
struct _StringGuts {
  var _object: _StringObject
}
struct Character {
  var _str: String
}
enum Unicode {
  struct Scalar {
    var _value: UInt32
  }
}
extension String {
  struct Index {
    var _rawBits: UInt64
  }
  struct Iterator {
    var _guts: _StringGuts
    var _position: Int
    var _end: Int
    typealias Element = Character
  }
  struct UTF8View {
    var _guts: _StringGuts
    typealias Element = UInt8
    typealias Index = String.Index
    typealias Iterator = IndexingIterator<Self>
    typealias SubSequence = Substring.UTF8View
  }
  struct UTF16View {
    var _guts: _StringGuts
    typealias Element = UInt16
    typealias Index = String.Index
  }
  struct UnicodeScalarView {
    var _guts: _StringGuts
    typealias Element = Unicode.Scalar
    typealias Index = String.Index
  }
}
struct Substring {
  var _slice: Slice<String>
  typealias Element = Character
  typealias Index = String.Index
  typealias Indices = DefaultIndices<Substring>
  typealias Iterator = IndexingIterator<Substring>
  typealias SubSequence = Substring
  struct UTF8View {
    var _slice: Slice<String.UTF8View>
    typealias Element = UInt8
    typealias Index = String.Index
    typealias Iterator = IndexingIterator<Self>
    typealias SubSequence = Self
  }
}

// Arrays and other sequences
struct _SwiftArrayBodyStorage {
  var count: Int
  var _capacityAndFlags: UInt
}
struct _ArrayBody {
  var _storage: _SwiftArrayBodyStorage
}
class __EmptyArrayStorage : __ContiguousArrayStorageBase {}
struct _DependenceToken {}
struct _SliceBuffer<Element> {
  var owner: AnyObject
  var subscriptBaseAddress: UnsafeMutablePointer<Element>
  var startIndex: Int
  var endIndexAndFlags: UInt
}
struct DefaultIndices<Elements> {
  var _elements: Elements
  var _startIndex: Elements.Index
  var _endIndex: Elements.Index
  typealias Element = Elements.Index
  typealias Index = Elements.Index
  typealias Indices = Self
  typealias Iterator = IndexingIterator<Self>
  typealias SubSequence = Self
}
struct InlineArray<let count : Int, Element> : ~Copyable {
  var _storage: Builtin.FixedArray<count, Element>
}
extension InlineArray : Copyable where Element : Copyable {}
struct CollectionOfOne<Element> {
  var _element: Element
  typealias Index = Int
  typealias Indices = Range<Int>
}
struct EmptyCollection<Element> {
  typealias Index = Int
  typealias Indices = Range<Int>
}

// Dictionaries and sets. @_rawLayout marks a type whose storage depends on the platform.
struct Hasher {
  var _core: Hasher._Core
  struct _Core {
    var _buffer: Hasher._TailBuffer
    var _state: Hasher._State
  }
  struct _TailBuffer {
    var value: UInt64
  }
  struct _State {
    var v0, v1, v2, v3, v4, v5, v6, v7: UInt64
  }
}
struct AnyHashable {
  var _box: any _AnyHashableBox
}
struct _BridgeStorage<NativeClass> {
  var rawValue: Builtin.BridgeObject
}
struct _UnsafeBitset {
  var words: UnsafeMutablePointer<_UnsafeBitset.Word>
  var wordCount: Int
  struct Word {
    var value: UInt
  }
}
struct _HashTable {
  var words: UnsafeMutablePointer<_UnsafeBitset.Word>
  var bucketMask: Int
  struct Bucket {
    var offset: Int
  }
  struct Index {
    var bucket: _HashTable.Bucket
    var age: Int32
  }
  struct Iterator {
    var hashTable: _HashTable
    var wordIndex: Int
    var word: _UnsafeBitset.Word
  }
}
class __RawDictionaryStorage {
  var _count, _capacity: Int
  var _scale, _reservedScale: Int8
  var _extra: Int16
  var _age: Int32
  var _seed: Int
  var _rawKeys, _rawValues: UnsafeMutableRawPointer
}
class _DictionaryStorage<Key, Value> : __RawDictionaryStorage {}
struct _NativeDictionary<Key, Value> {
  var _storage: __RawDictionaryStorage
  struct Iterator {
    var base: _NativeDictionary<Key, Value>
    var iterator: _HashTable.Iterator
  }
}
extension Dictionary {
  @_rawLayout struct Index {}
  var _variant: Dictionary<Key, Value>._Variant
  typealias Indices = DefaultIndices<Self>
  typealias SubSequence = Slice<Self>
  struct _Variant {
    var object: _BridgeStorage<__RawDictionaryStorage>
  }
}
extension Dictionary.Iterator {
  var _variant: Dictionary<Key, Value>.Iterator._Variant
  enum _Variant {
    case native(_NativeDictionary<Key, Value>.Iterator)
  }
}
class __RawSetStorage {
  var _count, _capacity: Int
  var _scale, _reservedScale: Int8
  var _extra: Int16
  var _age: Int32
  var _seed: Int
  var _rawElements: UnsafeMutableRawPointer
}
class _SetStorage<Element> : __RawSetStorage {}
struct _NativeSet<Element> {
  var _storage: __RawSetStorage
  struct Iterator {
    var base: _NativeSet<Element>
    var iterator: _HashTable.Iterator
  }
}
extension Set {
  @_rawLayout struct Index {}
  var _variant: Set<Element>._Variant
  typealias Indices = DefaultIndices<Self>
  typealias SubSequence = Slice<Self>
  struct _Variant {
    var object: _BridgeStorage<__RawSetStorage>
  }
}
extension Set.Iterator {
  var _variant: Set<Element>.Iterator._Variant
  enum _Variant {
    case native(_NativeSet<Element>.Iterator)
  }
}
extension Dictionary.Keys {
  var _variant: Dictionary<Key, Value>._Variant
}
extension Dictionary.Values {
  var _variant: Dictionary<Key, Value>._Variant
}

// Key paths
class AnyKeyPath {}
class PartialKeyPath<Root> : AnyKeyPath {}
class ReferenceWritableKeyPath<Root, Value> : WritableKeyPath<Root, Value> {}
