#nullable enable
using System;

namespace Deem
{
    /// <summary>Lists what the call's agent could act on.</summary>
    public delegate void ContextProducer(Call call, Contexts contexts);

    /// <summary>Starts an action. Its state is all zeroes, unless <see cref="Call.IsResumed"/> is set.</summary>
    public delegate void ActionStart<TState>(Call call, ref TState state) where TState : unmanaged;

    /// <summary>Does one tick of an action.</summary>
    public delegate Status ActionUpdate<TState>(Call call, ref TState state) where TState : unmanaged;

    /// <summary>Hears that an action has stopped, and why.</summary>
    public delegate void ActionFinish<TState>(Call call, ref TState state, Reason reason) where TState : unmanaged;

    /// <summary>Writes an input for each row of a column. A value that it leaves alone is missing.</summary>
    public delegate void ColumnReader(Column column, Span<float> values);
}
