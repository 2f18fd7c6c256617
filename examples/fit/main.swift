// Calls the gradient that ir2c made of model.swift. docs/native.md shows how to build it.
var items = [loss_Sample(time: 0, height: 2), loss_Sample(time: 1, height: -1.3)]
let model = loss_Model(amplitude: 1, decay: 0, frequency: 0)
var slope = loss_Model()

let value = items.withUnsafeMutableBufferPointer {
    loss_gradient(model, loss_Array_Sample(items: $0.baseAddress, count: $0.count), &slope)
}
print(Float(value), Float(slope.amplitude), Float(slope.decay), Float(slope.frequency))
