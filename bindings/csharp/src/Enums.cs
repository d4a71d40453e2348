#nullable enable

namespace Deem
{
    /// <summary>How an update of an action went.</summary>
    public enum Status
    {
        /// <summary>The action has failed.</summary>
        Failure = 0,
        /// <summary>The action has succeeded.</summary>
        Success = 1,
        /// <summary>The action wants another update in the next tick.</summary>
        Running = 2,
    }

    /// <summary>Why an action finishes, or an instance or an order ends.</summary>
    public enum Reason
    {
        /// <summary>It failed, or threw an exception.</summary>
        Failure = 0,
        /// <summary>It succeeded.</summary>
        Success = 1,
        /// <summary>A better winner, a node above it, an order, a load or the end of its agent stopped it.</summary>
        Interrupted = 2,
        /// <summary>Its blueprint says that it is no longer legal.</summary>
        Illegal = 3,
        /// <summary>Its instance was set aside, and may resume. Only actions hear this.</summary>
        Suspended = 4,
    }

    /// <summary>The type of a value on a board or in a context.</summary>
    public enum BoardType
    {
        /// <summary>The key is missing.</summary>
        None = 0,
        /// <summary>A <see cref="bool"/>, which a model can score.</summary>
        Bool = 1,
        /// <summary>A <see cref="long"/>, which a model can score.</summary>
        Int = 2,
        /// <summary>A <see cref="float"/>, which a model can score.</summary>
        Float = 3,
        /// <summary>A <see cref="ulong"/> that names something.</summary>
        Id = 4,
        /// <summary>A <see cref="Deem.Vec3"/>.</summary>
        Vec3 = 5,
        /// <summary>A copy of a string.</summary>
        String = 6,
        /// <summary>A copy of some bytes.</summary>
        Bytes = 7,
    }

    /// <summary>What a name in a model stands for.</summary>
    public enum NameKind
    {
        /// <summary>A blueprint.</summary>
        Blueprint = 0,
        /// <summary>An input.</summary>
        Input = 1,
        /// <summary>An action, a coroutine or an instant leaf.</summary>
        Leaf = 2,
    }

    /// <summary>Why a candidate won or lost. Those up to <see cref="HeldOff"/> are eligible.</summary>
    public enum Verdict
    {
        /// <summary>It is the winner.</summary>
        Won = 0,
        /// <summary>Another scores more.</summary>
        LowerScore = 1,
        /// <summary>Another has a higher rank.</summary>
        LowerRank = 2,
        /// <summary>Another has the same score, and goes first.</summary>
        LostTie = 3,
        /// <summary>It was in a random draw, but another was drawn or stayed.</summary>
        NotDrawn = 4,
        /// <summary>It may not interrupt what is running.</summary>
        HeldOff = 5,
        /// <summary>An input is missing, NaN or no number.</summary>
        Unsound = 6,
        /// <summary>A gate is shut.</summary>
        Gated = 7,
        /// <summary>It scores 0.</summary>
        Zero = 8,
        /// <summary>It scores less than its threshold.</summary>
        BelowThreshold = 9,
        /// <summary>It is resting after it ended or succeeded.</summary>
        Cooldown = 10,
        /// <summary>It is resting after a failure.</summary>
        FailureCooldown = 11,
        /// <summary>Other agents have filled its claim.</summary>
        Claimed = 12,
        /// <summary>Its blueprint says that it is not legal.</summary>
        Illegal = 13,
        /// <summary>It was passed over earlier in this tick.</summary>
        Refused = 14,
        /// <summary>It could not win, so what is costly was not asked.</summary>
        Skipped = 15,
    }

    /// <summary>What a line of a candidate's breakdown is about.</summary>
    public enum ReadingKind
    {
        /// <summary>A gate.</summary>
        Gate = 0,
        /// <summary>A consideration.</summary>
        Consideration = 1,
        /// <summary>A group, whose members follow it.</summary>
        Group = 2,
        /// <summary>An input of the formula above it.</summary>
        Operand = 3,
        /// <summary>The option's weight, if that is a formula.</summary>
        Weight = 4,
        /// <summary>The option's rank, if that is a formula, before it is rounded down.</summary>
        Rank = 5,
    }

    /// <summary>The kind of a <see cref="DeemException"/>. Later versions may add more.</summary>
    public enum ErrorCode
    {
        /// <summary>No error.</summary>
        None = 0,
        /// <summary>An argument is out of range.</summary>
        Argument = 1,
        /// <summary>Memory ran short.</summary>
        Memory = 2,
        /// <summary>Nothing has that key or name.</summary>
        Missing = 3,
        /// <summary>The key holds a value of another type.</summary>
        WrongType = 4,
        /// <summary>The agent or the board was destroyed.</summary>
        Stale = 5,
        /// <summary>That is not allowed in this callback, between think and act, or while a coroutine runs.</summary>
        Busy = 6,
        /// <summary>The name is in use.</summary>
        NameTaken = 7,
        /// <summary>The model has faults, or does not allow this use.</summary>
        Model = 8,
        /// <summary>A callback broke its contract.</summary>
        Callback = 9,
        /// <summary>A snapshot or a trace is damaged, cut off or too new.</summary>
        Data = 10,
        /// <summary>The buffer cannot hold the result.</summary>
        TooSmall = 11,
    }
}
