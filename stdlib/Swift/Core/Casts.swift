// Casts of collections, element by element. swiftc calls these even for `[Circle]` to `[any Shape]`.

func _arrayForceCast<Source, Target>(_ source: [Source]) -> [Target] {
    source.map { $0 as! Target }
}

func _arrayConditionalCast<Source, Target>(_ source: [Source]) -> [Target]? {
    var result = [Target]()
    for element in source {
        guard let element = element as? Target else { return nil }
        result.append(element)
    }
    return result
}

func _dictionaryDownCastConditional<K, V, Key, Value>(_ source: [K: V]) -> [Key: Value]? {
    var result = [Key: Value]()
    for (key, value) in source {
        guard let key = key as? Key, let value = value as? Value else { return nil }
        result[key] = value
    }
    return result
}

func _dictionaryDownCast<K, V, Key, Value>(_ source: [K: V]) -> [Key: Value] {
    _dictionaryDownCastConditional(source)!
}

func _dictionaryUpCast<K, V, Key, Value>(_ source: [K: V]) -> [Key: Value] {
    _dictionaryDownCastConditional(source)!
}

func _setDownCastConditional<Source, Target>(_ source: Set<Source>) -> Set<Target>? {
    var result = Set<Target>()
    for member in source {
        guard let member = member as? Target else { return nil }
        result.insert(member)
    }
    return result
}

func _setDownCast<Source, Target>(_ source: Set<Source>) -> Set<Target> {
    _setDownCastConditional(source)!
}

func _setUpCast<Source, Target>(_ source: Set<Source>) -> Set<Target> {
    _setDownCastConditional(source)!
}
