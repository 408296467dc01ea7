<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>playground</name>
    <message>
        <source>saves {count} bubbles</source>
        <translation>还能少发 {count} 个气泡</translation>
    </message>
    <message>
        <source>First text</source>
        <translation>首字时间</translation>
    </message>
    <message>
        <source>Mean latency</source>
        <translation>平均延迟</translation>
    </message>
    <message>
        <source>p95 latency</source>
        <translation>p95 延迟</translation>
    </message>
    <message>
        <source>Worst latency</source>
        <translation>最大延迟</translation>
    </message>
    <message>
        <source>Longest silence</source>
        <translation>最长静默</translation>
    </message>
    <message>
        <source>Reader&apos;s wait</source>
        <translation>读者等待</translation>
    </message>
    <message>
        <source>Done at</source>
        <translation>完成时间</translation>
    </message>
    <message>
        <source>Bubbles</source>
        <translation>消息气泡</translation>
    </message>
    <message>
        <source>Edits</source>
        <translation>编辑次数</translation>
    </message>
    <message>
        <source>API calls</source>
        <translation>API 调用</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>{side} {gain} and {cost}.</source>
        <translation>{side} {gain}，{cost}。</translation>
    </message>
    <message>
        <source>takes no more bubbles</source>
        <translation>气泡数不变</translation>
    </message>
    <message>
        <source>costs {count} more bubbles</source>
        <translation>但要多发 {count} 个气泡</translation>
    </message>
    <message>
        <source>Preview</source>
        <translation>预览流式</translation>
    </message>
    <message>
        <source>Block streaming</source>
        <translation>块级流式</translation>
    </message>
    <message>
        <source>Final reply</source>
        <translation>最终回复</translation>
    </message>
    <message>
        <source>Neither shows any text.</source>
        <translation>两边都没有显示文字。</translation>
    </message>
    <message>
        <source>Only {side} shows any text.</source>
        <translation>只有 {side} 显示了文字。</translation>
    </message>
    <message>
        <source>Both show their text at the same time, in as many bubbles.</source>
        <translation>两边的文字同时出现，气泡数也一样。</translation>
    </message>
    <message>
        <source>{side} is just as quick and {cost}.</source>
        <translation>{side} 一样快，{cost}。</translation>
    </message>
    <message>
        <source>costs 1 more bubble</source>
        <translation>但要多发 1 个气泡</translation>
    </message>
    <message>
        <source>saves 1 bubble</source>
        <translation>还能少发 1 个气泡</translation>
    </message>
    <message>
        <source>shows its first text {seconds} s sooner</source>
        <translation>早 {seconds} 秒开始出字</translation>
    </message>
    <message>
        <source>shows text {seconds} s sooner on average</source>
        <translation>平均早 {seconds} 秒出字</translation>
    </message>
    <message>
        <source>is done {seconds} s sooner</source>
        <translation>早 {seconds} 秒发完</translation>
    </message>
    <message>
        <source>ends in mid-sentence</source>
        <translation>断在句子中间</translation>
    </message>
    <message>
        <source>ends inside a link, formula or other markup</source>
        <translation>断在链接、公式或其他格式标记中间</translation>
    </message>
    <message>
        <source>ends inside a code block</source>
        <translation>断在代码块中间</translation>
    </message>
    <message>
        <source>ends inside a table</source>
        <translation>断在表格中间</translation>
    </message>
    <message>
        <source>Bubble {number} repeats {size} characters that were already sent.</source>
        <translation>第 {number} 个气泡重复了 {size} 个已发送的字符。</translation>
    </message>
    <message>
        <source>Demo (replay)</source>
        <translation>试用（回放示例）</translation>
    </message>
    <message>
        <source>Replay: {title}</source>
        <translation>回放：{title}</translation>
    </message>
    <message>
        <source>A reply is still coming. Stop it first.</source>
        <translation>还有回复正在生成，请先停止。</translation>
    </message>
    <message>
        <source>The process that reads the reply ended unexpectedly. Ask again.</source>
        <translation>读取回复的进程意外退出，请重新提问。</translation>
    </message>
    <message>
        <source>cannot save {file}: {cause}</source>
        <translation>无法保存“{file}”：{cause}</translation>
    </message>
    <message>
        <source>A recording needs a name.</source>
        <translation>记录的名称不能为空。</translation>
    </message>
    <message>
        <source>cannot delete {file}: {cause}</source>
        <translation>无法删除“{file}”：{cause}</translation>
    </message>
    <message>
        <source>pasted text</source>
        <translation>粘贴的文本</translation>
    </message>
    <message>
        <source>{file} was open last time, but is gone.</source>
        <translation>上次打开的“{file}”已不存在。</translation>
    </message>
    <message>
        <source>{path} is from a newer version of Stream Playground. It is left as it is, and this window will not remember its settings.</source>
        <translation>{path} 来自更新版本的 Stream Playground。该文件保持不变，本窗口的设置不会被记住。</translation>
    </message>
    <message>
        <source>The preferences were damaged, so the defaults are in use. The old file is kept as {path}.</source>
        <translation>偏好设置已损坏，现已使用默认值。原文件保留为 {path}。</translation>
    </message>
    <message>
        <source>A preset&apos;s name needs 1 to {count} characters, and none of {signs}</source>
        <translation>预设名称须为 1 到 {count} 个字符，且不能包含 {signs}</translation>
    </message>
    <message>
        <source>A built-in preset is called {name} already.</source>
        <translation>已有名为 {name} 的内置预设。</translation>
    </message>
    <message>
        <source>cannot delete {name}: {cause}</source>
        <translation>无法删除 {name}：{cause}</translation>
    </message>
    <message>
        <source>Boundaries</source>
        <translation>发送时机</translation>
    </message>
    <message>
        <source>text_end against message_end</source>
        <translation>text_end 对比 message_end</translation>
    </message>
    <message>
        <source>vs preview</source>
        <translation>对比预览</translation>
    </message>
    <message>
        <source>Blocks against preview</source>
        <translation>块级流式对比预览流式</translation>
    </message>
    <message>
        <source>vs OpenClaw</source>
        <translation>对比 OpenClaw</translation>
    </message>
    <message>
        <source>💭 Thinking…</source>
        <translation>💭 思考中…</translation>
    </message>
    <message>
        <source>✍️ Writing…</source>
        <translation>✍️ 撰写中…</translation>
    </message>
    <message>
        <source>Block streaming is off.</source>
        <translation>块级流式已关闭。</translation>
    </message>
    <message>
        <source>Only the preview&apos;s block mode grows in steps.</source>
        <translation>只有预览的“按块”模式才分步增长。</translation>
    </message>
    <message>
        <source>block.enabled has no effect: this channel cannot stream blocks.</source>
        <translation>block.enabled 不起作用：此渠道不支持块级流式。</translation>
    </message>
    <message>
        <source>preview.mode has no effect: this channel cannot edit a message. Use block streaming.</source>
        <translation>preview.mode 不起作用：此渠道不能编辑消息。请改用块级流式。</translation>
    </message>
    <message>
        <source>Coalescing only adds delay: two blocks do not fit in {size} characters. Raise coalesce.max_chars, or turn it off.</source>
        <translation>合并只会增加延迟：{size} 个字符装不下两个块。请调高 coalesce.max_chars，或关闭合并。</translation>
    </message>
    <message>
        <source>This channel cannot stream blocks.</source>
        <translation>此渠道不支持块级流式。</translation>
    </message>
    <message>
        <source>Coalescing is off.</source>
        <translation>合并已关闭。</translation>
    </message>
    <message>
        <source>Pacing is off.</source>
        <translation>发送节奏已关闭。</translation>
    </message>
    <message>
        <source>This channel cannot edit a message, so it has no preview.</source>
        <translation>此渠道不能编辑消息，因此没有预览流式。</translation>
    </message>
    <message>
        <source>The preview is off.</source>
        <translation>预览流式已关闭。</translation>
    </message>
    <message>
        <source>The progress mode sends the answer whole.</source>
        <translation>“进度”模式会一次发出完整回答。</translation>
    </message>
    <message>
        <source>{key} = {value} has no effect beyond the channel&apos;s limit of {limit}. Lower it.</source>
        <translation>{key} = {value} 超出渠道上限 {limit} 的部分不起作用，请调低。</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>The reply ended with an error: {error}</source>
        <translation>回复因出错而结束：{error}</translation>
    </message>
    <message>
        <source>thinking</source>
        <translation>思考中</translation>
    </message>
    <message>
        <source>tool</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>edited {time}</source>
        <translation>已编辑 {time}</translation>
    </message>
    <message>
        <source>Play</source>
        <translation>播放</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>{seconds} s</source>
        <translation>{seconds} 秒</translation>
    </message>
    <message>
        <source>Restart</source>
        <translation>重播</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Speed</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>of {time}</source>
        <translation>/ {time}</translation>
    </message>
    <message>
        <source>A simulated delivery, exported from Stream Playground.</source>
        <translation>模拟的发送过程，由 Stream Playground 导出。</translation>
    </message>
    <message>
        <source>Findings: {side}</source>
        <translation>诊断：{side}</translation>
    </message>
    <message>
        <source>What differs</source>
        <translation>设置差异</translation>
    </message>
    <message>
        <source>All settings</source>
        <translation>全部设置</translation>
    </message>
    <message>
        <source>Untitled reply</source>
        <translation>未命名回复</translation>
    </message>
    <message>
        <source>{side} loses part of the reply.</source>
        <translation>{side} 会丢失部分回复。</translation>
    </message>
    <message>
        <source>Both lose part of the reply, and {side} loses more.</source>
        <translation>两边都会丢失部分回复，{side} 丢得更多。</translation>
    </message>
    <message>
        <source>Live typing</source>
        <translation>实时更新</translation>
    </message>
    <message>
        <source>No pauses</source>
        <translation>不停顿</translation>
    </message>
    <message>
        <source>With pauses</source>
        <translation>有停顿</translation>
    </message>
    <message>
        <source>The same reply, delivered in two ways.</source>
        <translation>同一条回复，两种发法。</translation>
    </message>
    <message>
        <source>“{name}”</source>
        <translation>“{name}”</translation>
    </message>
    <message>
        <source>Option {side}</source>
        <translation>方案 {side}</translation>
    </message>
    <message>
        <source>More bubbles</source>
        <translation>气泡较多</translation>
    </message>
    <message>
        <source>Fewer bubbles</source>
        <translation>气泡较少</translation>
    </message>
    <message>
        <source>Word by word</source>
        <translation>逐字显示</translation>
    </message>
    <message>
        <source>Three ways to see one reply</source>
        <translation>一条回复，三种呈现</translation>
    </message>
    <message>
        <source>An AI writes word by word, but a chat app takes only whole messages and edits.</source>
        <translation>AI 是一个字一个字写的，聊天软件却只能整条发送，或修改已发的消息。</translation>
    </message>
    <message>
        <source>Send as you go, or wait for the end?</source>
        <translation>边写边发，还是写完再发？</translation>
    </message>
    <message>
        <source>The AI writes at the same speed on both phones.</source>
        <translation>两部手机上，AI 写得一样快。</translation>
    </message>
    <message>
        <source>Line by line</source>
        <translation>一行一条</translation>
    </message>
    <message>
        <source>Gathered up</source>
        <translation>攒一攒再发</translation>
    </message>
    <message>
        <source>Too many bubbles</source>
        <translation>气泡过多</translation>
    </message>
    <message>
        <source>Every bubble makes the phone buzz. A short wait lets lines travel together.</source>
        <translation>每来一条消息，手机就响一次。稍等片刻，几行就能一起发。</translation>
    </message>
    <message>
        <source>“{side}” says the same in {few} bubbles instead of {many}.</source>
        <translation>同样的内容，“{side}”只用 {few} 个气泡，而不是 {many} 个。</translation>
    </message>
    <message>
        <source>In tidy parts</source>
        <translation>整齐分段</translation>
    </message>
    <message>
        <source>In one piece</source>
        <translation>整段发出</translation>
    </message>
    <message>
        <source>Long code stays readable</source>
        <translation>代码再长也好读</translation>
    </message>
    <message>
        <source>Code that is too long for one bubble is closed, and opened again in the next.</source>
        <translation>一条消息放不下的代码，会先收好尾，再在下一条里接着显示。</translation>
    </message>
    <message>
        <source>“{side}” starts {seconds} s sooner, and each of its {count} parts is still code.</source>
        <translation>“{side}”早 {seconds} 秒出字，分成 {count} 段，每段仍显示为代码。</translation>
    </message>
    <message>
        <source>A human rhythm</source>
        <translation>像真人一样的节奏</translation>
    </message>
    <message>
        <source>A fast AI can send faster than anyone reads.</source>
        <translation>AI 发得太快时，谁都来不及读。</translation>
    </message>
    <message>
        <source>“{side}” leaves at least {gap} s to read each bubble, and ends {seconds} s later.</source>
        <translation>“{side}”给每条消息留出至少 {gap} 秒阅读，只是晚 {seconds} 秒发完。</translation>
    </message>
    <message>
        <source>Updates too often</source>
        <translation>更新太勤</translation>
    </message>
    <message>
        <source>Once a second</source>
        <translation>每秒一次</translation>
    </message>
    <message>
        <source>Faster is not always smoother</source>
        <translation>更快不一定更流畅</translation>
    </message>
    <message>
        <source>A chat app allows only so many updates. After that, it makes the bot wait.</source>
        <translation>聊天软件限制更新次数，超过了就让机器人等着。</translation>
    </message>
    <message>
        <source>“{eager}” freezes for up to {long} s. “{steady}” never rests longer than {short} s.</source>
        <translation>“{eager}”最久会卡住 {long} 秒，“{steady}”最多只停 {short} 秒。</translation>
    </message>
    <message>
        <source>The channel has changed since this search.</source>
        <translation>搜索之后，渠道已更改。</translation>
    </message>
    <message>
        <source>The recordings or their timing have changed since this search.</source>
        <translation>搜索之后，记录或其时序已更改。</translation>
    </message>
    <message>
        <source>The locks have changed since this search.</source>
        <translation>搜索之后，锁定项已更改。</translation>
    </message>
    <message>
        <source>A setting that is not searched has changed since.</source>
        <translation>搜索之后，某项未参与搜索的设置被改动了。</translation>
    </message>
    <message>
        <source>&quot;view&quot; must be layers or compare</source>
        <translation>&quot;view&quot; 必须是 layers 或 compare</translation>
    </message>
    <message>
        <source>{key} must be a number from {low} to {high}</source>
        <translation>{key} 必须是 {low} 到 {high} 之间的数</translation>
    </message>
    <message>
        <source>{scene} must have &quot;a&quot; and &quot;recording&quot;</source>
        <translation>{scene} 必须包含 &quot;a&quot; 和 &quot;recording&quot;</translation>
    </message>
    <message>
        <source>Metrics</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>and {count} more</source>
        <translation>另有 {count} 项</translation>
    </message>
    <message>
        <source>synthetic timing</source>
        <translation>模拟时序</translation>
    </message>
    <message>
        <source>measured timing</source>
        <translation>实测时序</translation>
    </message>
    <message>
        <source>Nothing is sent this way with these settings.</source>
        <translation>当前设置下，不会以这种方式发送任何内容。</translation>
    </message>
    <message>
        <source>Bubble {number} at {time}</source>
        <translation>第 {number} 个气泡，{time}</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Latency, s</source>
        <translation>延迟（秒）</translation>
    </message>
    <message>
        <source>{name}: {time}</source>
        <translation>{name}：{time}</translation>
    </message>
    <message>
        <source>Thinking</source>
        <translation>思考</translation>
    </message>
    <message>
        <source>waiting for a break</source>
        <translation>等待断点</translation>
    </message>
    <message>
        <source>idle gap</source>
        <translation>空闲间隙</translation>
    </message>
    <message>
        <source>pacing</source>
        <translation>发送节奏</translation>
    </message>
    <message>
        <source>rate limit</source>
        <translation>限流</translation>
    </message>
    <message>
        <source>Blocks</source>
        <translation>块级流式</translation>
    </message>
    <message>
        <source>{side} · {label}</source>
        <translation>{side} · {label}</translation>
    </message>
    <message>
        <source>Side</source>
        <translation>方案</translation>
    </message>
    <message>
        <source>Lane</source>
        <translation>流式方式</translation>
    </message>
    <message>
        <source>Delivered</source>
        <translation>当前生效</translation>
    </message>
    <message>
        <source>Bubble</source>
        <translation>气泡</translation>
    </message>
    <message>
        <source>Sent at, ms</source>
        <translation>发送时间（毫秒）</translation>
    </message>
    <message>
        <source>Break wait, ms</source>
        <translation>等待断点（毫秒）</translation>
    </message>
    <message>
        <source>Idle wait, ms</source>
        <translation>空闲间隙等待（毫秒）</translation>
    </message>
    <message>
        <source>Pacing wait, ms</source>
        <translation>发送节奏等待（毫秒）</translation>
    </message>
    <message>
        <source>Rate limit wait, ms</source>
        <translation>限流等待（毫秒）</translation>
    </message>
    <message>
        <source>Cause</source>
        <translation>切分原因</translation>
    </message>
    <message>
        <source>Characters</source>
        <translation>字符数</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>yes</source>
        <translation>是</translation>
    </message>
    <message>
        <source>no</source>
        <translation>否</translation>
    </message>
    <message>
        <source>Retry with backoff</source>
        <translation>退避重试（英文）</translation>
    </message>
    <message>
        <source>Chatty short lines</source>
        <translation>闲聊短句（英文）</translation>
    </message>
    <message>
        <source>Long prose</source>
        <translation>长篇文字（英文）</translation>
    </message>
    <message>
        <source>A long code block</source>
        <translation>长代码块（英文）</translation>
    </message>
    <message>
        <source>A table and nested lists</source>
        <translation>表格与嵌套列表（英文）</translation>
    </message>
    <message>
        <source>Thinking and tool calls</source>
        <translation>思考与工具调用（英文）</translation>
    </message>
    <message>
        <source>A stall in mid-reply</source>
        <translation>中途卡顿（英文）</translation>
    </message>
    <message>
        <source>An error in mid-reply</source>
        <translation>中途出错（英文）</translation>
    </message>
    <message>
        <source>A real model, measured</source>
        <translation>真实模型实测（英文）</translation>
    </message>
    <message>
        <source>Balanced</source>
        <translation>均衡</translation>
    </message>
    <message>
        <source>Responsive</source>
        <translation>快速响应</translation>
    </message>
    <message>
        <source>Like a person</source>
        <translation>像真人</translation>
    </message>
    <message>
        <source>Few messages</source>
        <translation>少发消息</translation>
    </message>
    <message>
        <source>Live preview</source>
        <translation>实时预览</translation>
    </message>
    <message>
        <source>Chinese chat</source>
        <translation>中文聊天</translation>
    </message>
    <message>
        <source>The first and last times are from the HAR file. Those between are made up.</source>
        <translation>首尾时间取自 HAR 文件，中间的时间是模拟的。</translation>
    </message>
    <message>
        <source>no reply of a model is in this HAR file; save it with its response content</source>
        <translation>此 HAR 文件中没有模型的回复；保存时请包含响应内容</translation>
    </message>
    <message>
        <source>no reply of a model is in this cassette</source>
        <translation>此 cassette 文件中没有模型的回复</translation>
    </message>
    <message>
        <source>{file}, response {number}</source>
        <translation>{file}，第 {number} 个响应</translation>
    </message>
    <message>
        <source>standard input</source>
        <translation>标准输入</translation>
    </message>
    <message>
        <source>{file}, line {line}: {cause}</source>
        <translation>{file} 第 {line} 行：{cause}</translation>
    </message>
    <message>
        <source>not a text file; it looks like a picture or other binary data</source>
        <translation>不是文本文件，看起来是图片或其他二进制数据</translation>
    </message>
    <message>
        <source>{file}: {cause}</source>
        <translation>{file}：{cause}</translation>
    </message>
    <message>
        <source>larger than the limit of {size} MB</source>
        <translation>超过 {size} MB 的上限</translation>
    </message>
    <message>
        <source>not UTF-8 text; if it is GBK or another encoding, save it as UTF-8</source>
        <translation>不是 UTF-8 文本；如果是 GBK 或其他编码，请另存为 UTF-8</translation>
    </message>
    <message>
        <source>unpacks to more than the limit of {size} MB</source>
        <translation>解压后超过 {size} MB 的上限</translation>
    </message>
    <message>
        <source>no such file</source>
        <translation>文件不存在</translation>
    </message>
    <message>
        <source>it is a folder, not a file</source>
        <translation>这是文件夹，不是文件</translation>
    </message>
    <message>
        <source>a part of the path is a file, not a folder</source>
        <translation>路径中有一段是文件，不是文件夹</translation>
    </message>
    <message>
        <source>permission denied; the file or its folder is read-only or private</source>
        <translation>没有权限；文件或所在文件夹为只读或私有</translation>
    </message>
    <message>
        <source>the disk is full</source>
        <translation>磁盘已满</translation>
    </message>
    <message>
        <source>the gzip data is damaged</source>
        <translation>gzip 数据已损坏</translation>
    </message>
    <message>
        <source>The file was cut short. The reply is shown up to the cut.</source>
        <translation>文件不完整，回复只显示到截断处。</translation>
    </message>
    <message>
        <source>more than {count} replies in one file</source>
        <translation>一个文件中的回复超过 {count} 条</translation>
    </message>
    <message>
        <source>not a JSON object</source>
        <translation>不是 JSON 对象</translation>
    </message>
    <message>
        <source>each JSON object must stand on one line of its own</source>
        <translation>每个 JSON 对象必须独占一行</translation>
    </message>
    <message>
        <source>&quot;type&quot; must be one of {choices}, not {value}</source>
        <translation>&quot;type&quot; 必须是 {choices} 之一，不能是 {value}</translation>
    </message>
    <message>
        <source>&quot;{key}&quot; must be there, as text in quotes</source>
        <translation>必须有 &quot;{key}&quot;，且为带引号的文本</translation>
    </message>
    <message>
        <source>the header of the recording is cut off</source>
        <translation>记录的文件头不完整</translation>
    </message>
    <message>
        <source>a recording starts with &quot;format&quot;: &quot;{name}&quot;</source>
        <translation>记录应以 &quot;format&quot;: &quot;{name}&quot; 开头</translation>
    </message>
    <message>
        <source>&quot;version&quot; must be {known}, not {value}</source>
        <translation>&quot;version&quot; 必须是 {known}，不能是 {value}</translation>
    </message>
    <message>
        <source>recording version {version} is newer than this program reads ({known}); update Stream Playground</source>
        <translation>记录版本 {version} 高于本程序支持的版本（{known}）；请升级 Stream Playground</translation>
    </message>
    <message>
        <source>&quot;timing&quot; must be measured or synthetic, not {value}</source>
        <translation>&quot;timing&quot; 必须是 measured 或 synthetic，不能是 {value}</translation>
    </message>
    <message>
        <source>&quot;t&quot; must be on every event or on none</source>
        <translation>&quot;t&quot; 要么每个事件都有，要么都没有</translation>
    </message>
    <message>
        <source>&quot;t&quot; must be milliseconds since the request, from 0 to {most}, not {value}</source>
        <translation>&quot;t&quot; 必须是自请求起的毫秒数（0 到 {most}），不能是 {value}</translation>
    </message>
    <message>
        <source>&quot;t&quot; goes back from {before} to {after}</source>
        <translation>&quot;t&quot; 从 {before} 倒退到了 {after}</translation>
    </message>
    <message>
        <source>The log has no time for the request, so times start at the reply.</source>
        <translation>日志中没有请求时间，因此从回复开始计时。</translation>
    </message>
    <message>
        <source>&quot;ts&quot; must be a time in milliseconds since 1970</source>
        <translation>&quot;ts&quot; 必须是自 1970 年起的毫秒数</translation>
    </message>
    <message>
        <source>the &quot;ts&quot; of one run are more than a week apart</source>
        <translation>同一次运行的 &quot;ts&quot; 相差超过一周</translation>
    </message>
    <message>
        <source>Lines were out of order and were sorted by time.</source>
        <translation>日志行的顺序有误，已按时间重新排序。</translation>
    </message>
    <message>
        <source>it is empty</source>
        <translation>内容为空</translation>
    </message>
    <message>
        <source>it is an OpenClaw config, not a reply; use --openclaw-config</source>
        <translation>这是 OpenClaw 配置，不是回复；请使用 --openclaw-config</translation>
    </message>
    <message>
        <source>a recording must start with {header}</source>
        <translation>记录必须以 {header} 开头</translation>
    </message>
    <message>
        <source>holds an HTTP {status} answer, not a stream</source>
        <translation>内容是 HTTP {status} 响应，不是流</translation>
    </message>
    <message>
        <source>{count} characters had no deltas and were taken from the end of their message (rawText or rawThinking).</source>
        <translation>有 {count} 个字符没有对应的增量，已从所在消息的末尾（rawText 或 rawThinking）补齐。</translation>
    </message>
    <message>
        <source>Some deltas did not match rawText, which was used in their place.</source>
        <translation>部分增量与 rawText 不符，已改用 rawText。</translation>
    </message>
    <message>
        <source>Deltas were out of order and were put right against rawText.</source>
        <translation>增量的顺序有误，已对照 rawText 纠正。</translation>
    </message>
    <message>
        <source>too long for settings: over {count} characters</source>
        <translation>作为设置文件太长：超过 {count} 个字符</translation>
    </message>
    <message>
        <source>not valid TOML: {detail}</source>
        <translation>不是有效的 TOML：{detail}</translation>
    </message>
    <message>
        <source>The reply came in one piece, so its tokens are made up too.</source>
        <translation>回复是一次性返回的，因此 Token 也是模拟的。</translation>
    </message>
    <message>
        <source>The time of the request is not in the file, so times start at the reply.</source>
        <translation>文件中没有请求时间，因此从回复开始计时。</translation>
    </message>
    <message>
        <source>not an event of the stream</source>
        <translation>不是流中的事件</translation>
    </message>
    <message>
        <source>workspace version {version} is newer than this program reads ({known}); update Stream Playground</source>
        <translation>工作区版本 {version} 高于本程序支持的版本（{known}）；请升级 Stream Playground</translation>
    </message>
    <message>
        <source>the workspace holds no recording</source>
        <translation>工作区中没有记录</translation>
    </message>
    <message>
        <source>a workspace must have &quot;format&quot;: &quot;{name}&quot;</source>
        <translation>工作区必须包含 &quot;format&quot;: &quot;{name}&quot;</translation>
    </message>
    <message>
        <source>&quot;{key}&quot; must be a list</source>
        <translation>&quot;{key}&quot; 必须是列表</translation>
    </message>
    <message>
        <source>the workspace is cut short; copy it again</source>
        <translation>工作区文件不完整，请重新复制</translation>
    </message>
    <message>
        <source>not valid YAML ({detail})</source>
        <translation>不是有效的 YAML（{detail}）</translation>
    </message>
    <message>
        <source>its aliases expand past {size} MB</source>
        <translation>别名展开后超过 {size} MB</translation>
    </message>
    <message>
        <source>The service refused ({reason}). {advice}</source>
        <translation>服务拒绝了请求（{reason}）。{advice}</translation>
    </message>
    <message>
        <source>The service keeps refusing with its rate limit. Try again later.</source>
        <translation>服务持续因限流拒绝请求，请稍后再试。</translation>
    </message>
    <message>
        <source>This channel cannot change a message once it is sent.</source>
        <translation>此渠道的消息发出后不能修改。</translation>
    </message>
    <message>
        <source>Check the token, the chat and the base URL.</source>
        <translation>请检查令牌、聊天对象和接口地址。</translation>
    </message>
    <message>
        <source>The answer names no message. Check the base URL.</source>
        <translation>响应中没有消息 ID。请检查接口地址。</translation>
    </message>
    <message>
        <source>{host} failed with HTTP {status}.</source>
        <translation>{host} 返回了 HTTP {status} 错误。</translation>
    </message>
    <message>
        <source>Cannot reach {host}. Check the base URL and the network.</source>
        <translation>无法连接 {host}。请检查接口地址和网络。</translation>
    </message>
    <message>
        <source>{host} did not answer.</source>
        <translation>{host} 没有响应。</translation>
    </message>
    <message>
        <source>skipped: newer text was due</source>
        <translation>已跳过：有更新的文本要发</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>费用</translation>
    </message>
    <message>
        <source>{side} is just as quick, for {money} less.</source>
        <translation>{side} 一样快，费用少 {money}。</translation>
    </message>
    <message>
        <source>{bubbles}, for {money} less</source>
        <translation>{bubbles}，费用少 {money}</translation>
    </message>
    <message>
        <source>{bubbles}, for {money} more</source>
        <translation>{bubbles}，费用多 {money}</translation>
    </message>
    <message>
        <source>Simulated</source>
        <translation>模拟</translation>
    </message>
    <message>
        <source>The channel allows only {count} messages for one reply.</source>
        <translation>此渠道每次回复只允许 {count} 条消息。</translation>
    </message>
    <message>
        <source>The last {size} characters do not fit in the {count} messages that the channel allows. Send larger bubbles, or ask for a shorter reply.</source>
        <translation>渠道只允许 {count} 条消息，最后 {size} 个字符放不下。请加大气泡，或让模型回复得短一些。</translation>
    </message>
    <message>
        <source>Bubble {number} is longer than the channel&apos;s limit of {limit}.</source>
        <translation>第 {number} 个气泡超过了渠道的长度上限 {limit}。</translation>
    </message>
    <message>
        <source>Bubble {number} is edited more than the {count} times that the channel allows.</source>
        <translation>第 {number} 个气泡的编辑次数超过了渠道允许的 {count} 次。</translation>
    </message>
    <message>
        <source>{size} characters of the answer never reach the chat.</source>
        <translation>回答中有 {size} 个字符始终没有发到聊天里。</translation>
    </message>
    <message>
        <source>Text lost</source>
        <translation>文字丢失</translation>
    </message>
    <message>
        <source>Text doubled</source>
        <translation>文字重复</translation>
    </message>
    <message>
        <source>Too long for the channel</source>
        <translation>超出渠道长度上限</translation>
    </message>
    <message>
        <source>Markup refused</source>
        <translation>格式标记被拒</translation>
    </message>
    <message>
        <source>Call refused</source>
        <translation>调用被拒</translation>
    </message>
    <message>
        <source>Split table</source>
        <translation>表格被切断</translation>
    </message>
    <message>
        <source>Broken markup</source>
        <translation>格式标记被切断</translation>
    </message>
    <message>
        <source>Prose shown as code</source>
        <translation>正文显示为代码</translation>
    </message>
    <message>
        <source>Cut in mid-sentence</source>
        <translation>句中切断</translation>
    </message>
    <message>
        <source>Tiny bubble</source>
        <translation>气泡过小</translation>
    </message>
    <message>
        <source>Rate limited</source>
        <translation>被限流</translation>
    </message>
    <message>
        <source>Edit changes nothing</source>
        <translation>编辑没有改动</translation>
    </message>
    <message>
        <source>Edits used up</source>
        <translation>编辑次数用尽</translation>
    </message>
    <message>
        <source>Blocks switched off</source>
        <translation>块级流式被关闭</translation>
    </message>
    <message>
        <source>Setting without effect</source>
        <translation>设置未生效</translation>
    </message>
    <message>
        <source>Model API assumed</source>
        <translation>模型 API 未确认</translation>
    </message>
    <message>
        <source>vs reader</source>
        <translation>对比 reader</translation>
    </message>
    <message>
        <source>text_end against the reader boundary</source>
        <translation>text_end 对比 reader</translation>
    </message>
    <message>
        <source>Keep pace with the reader</source>
        <translation>跟上读者的节奏</translation>
    </message>
    <message>
        <source>An AI writes faster than we read, so each bubble can be larger than the last.</source>
        <translation>AI 写得比人读得快，所以每个气泡都可以比上一个更长。</translation>
    </message>
    <message>
        <source>“{side}” takes {few} bubbles instead of {many}, and starts {seconds} s before “{late}”.</source>
        <translation>“{side}”只用 {few} 个气泡而不是 {many} 个，还比“{late}”早 {seconds} 秒出字。</translation>
    </message>
    <message>
        <source>Thinks in silence</source>
        <translation>默默思考</translation>
    </message>
    <message>
        <source>Says it is thinking</source>
        <translation>告知正在思考</translation>
    </message>
    <message>
        <source>While the AI thinks</source>
        <translation>AI 思考的时候</translation>
    </message>
    <message>
        <source>Some AIs think before they answer, and the chat has nothing to show meanwhile.</source>
        <translation>有的 AI 先想后答，这段时间里聊天窗口没有内容可显示。</translation>
    </message>
    <message>
        <source>“{side}” shows a sign of life after {soon} s instead of {late} s. The answer comes no sooner.</source>
        <translation>“{side}”{soon} 秒就有动静，不必干等 {late} 秒。回答本身并不会更早。</translation>
    </message>
    <message>
        <source>{title} (watched)</source>
        <translation>{title}（已观察）</translation>
    </message>
    <message>
        <source>Watching stopped: its reply was closed, or another one is live.</source>
        <translation>观察已停止：它的回复被关闭了，或者另一条回复正在实时接收。</translation>
    </message>
    <message>
        <source>Starting…</source>
        <translation>正在启动…</translation>
    </message>
    <message>
        <source>Done. The bot can stay connected.</source>
        <translation>已完成。机器人可以保持连接。</translation>
    </message>
    <message>
        <source>&quot;{key}&quot; must be text</source>
        <translation>&quot;{key}&quot; 必须是文本</translation>
    </message>
    <message>
        <source>{place} must name one of the recordings</source>
        <translation>{place} 必须指向其中一条记录</translation>
    </message>
    <message>
        <source>{count} characters</source>
        <translation>{count} 字符</translation>
    </message>
    <message>
        <source>{count} UTF-16 units</source>
        <translation>{count} 个 UTF-16 单元</translation>
    </message>
    <message>
        <source>{count} bytes</source>
        <translation>{count} 字节</translation>
    </message>
    <message>
        <source>any length</source>
        <translation>长度不限</translation>
    </message>
    <message>
        <source>{count} edits a message</source>
        <translation>每条可编辑 {count} 次</translation>
    </message>
    <message>
        <source>{count} messages a reply</source>
        <translation>每次回复最多 {count} 条消息</translation>
    </message>
    <message>
        <source>{price} a segment</source>
        <translation>每段短信 {price}</translation>
    </message>
    <message>
        <source>{price} a message</source>
        <translation>每条 {price}</translation>
    </message>
    <message>
        <source>skipped: nothing to change</source>
        <translation>已跳过：内容没有变化</translation>
    </message>
    <message>
        <source>delivered after {seconds} s of rate limit</source>
        <translation>限流 {seconds} 秒后送达</translation>
    </message>
    <message>
        <source>Calls delivered: {done} of {planned}.</source>
        <translation>计划调用 {planned} 次，送达 {done} 次。</translation>
    </message>
    <message>
        <source>Behind the prediction by {mean} s on average, and {most} s at most.</source>
        <translation>比预测平均晚 {mean} 秒，最多晚 {most} 秒。</translation>
    </message>
    <message>
        <source>Not confirmed, so text may be missing from the chat: {count}.</source>
        <translation>有 {count} 次未得到确认，聊天中可能缺少文字。</translation>
    </message>
    <message>
        <source>Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE: one of them cannot be used.</source>
        <translation>请检查 HTTPS_PROXY、ALL_PROXY 和 SSL_CERT_FILE：其中有一项无法使用。</translation>
    </message>
    <message>
        <source>The service asks for a wait of {wait} s. Try again then.</source>
        <translation>服务要求等待 {wait} 秒，请届时再试。</translation>
    </message>
    <message>
        <source>Check the token.</source>
        <translation>请检查令牌。</translation>
    </message>
    <message>
        <source>Check the channel id, and add the bot to the channel.</source>
        <translation>请检查频道 ID，并把机器人加入频道。</translation>
    </message>
    <message>
        <source>Check the chat id, and write to the bot first.</source>
        <translation>请检查聊天 ID，并先给机器人发一条消息。</translation>
    </message>
    <message>
        <source>Copy the webhook&apos;s URL again.</source>
        <translation>请重新复制 Webhook URL。</translation>
    </message>
    <message>
        <source>Give the app the chat:write scope.</source>
        <translation>请为应用授予 chat:write 权限。</translation>
    </message>
    <message>
        <source>A stream in a channel needs the reader&apos;s user and team ids.</source>
        <translation>在频道中流式发送，需要读者的用户 ID 和团队 ID。</translation>
    </message>
    <message>
        <source>The reader stopped the stream.</source>
        <translation>读者停止了流式消息。</translation>
    </message>
    <message>
        <source>Write to the business number first; it may then answer for 24 hours.</source>
        <translation>请先给商业号码发一条消息，之后 24 小时内它才能回复。</translation>
    </message>
    <message>
        <source>Add this phone number to the test number&apos;s recipients.</source>
        <translation>请把此手机号加入测试号码的收件人列表。</translation>
    </message>
    <message>
        <source>The base URL must be an http:// or https:// address with no token in it</source>
        <translation>接口地址必须以 http:// 或 https:// 开头，且不能包含令牌</translation>
    </message>
    <message>
        <source>Telegram</source>
        <translation>Telegram</translation>
    </message>
    <message>
        <source>Bot token</source>
        <translation>机器人令牌</translation>
    </message>
    <message>
        <source>Discord webhook</source>
        <translation>Discord Webhook</translation>
    </message>
    <message>
        <source>Webhook URL</source>
        <translation>Webhook URL</translation>
    </message>
    <message>
        <source>Discord bot</source>
        <translation>Discord 机器人</translation>
    </message>
    <message>
        <source>Slack</source>
        <translation>Slack</translation>
    </message>
    <message>
        <source>WhatsApp</source>
        <translation>WhatsApp</translation>
    </message>
    <message>
        <source>Access token</source>
        <translation>访问令牌</translation>
    </message>
    <message>
        <source>{service} {address} through {host}</source>
        <translation>{service} {address}（经由 {host}）</translation>
    </message>
    <message>
        <source>Chat id</source>
        <translation>聊天 ID</translation>
    </message>
    <message>
        <source>Channel id</source>
        <translation>频道 ID</translation>
    </message>
    <message>
        <source>Thread</source>
        <translation>消息列</translation>
    </message>
    <message>
        <source>Reader&apos;s user id</source>
        <translation>读者的用户 ID</translation>
    </message>
    <message>
        <source>Reader&apos;s team id</source>
        <translation>读者的团队 ID</translation>
    </message>
    <message>
        <source>Phone number</source>
        <translation>手机号</translation>
    </message>
    <message>
        <source>Sender&apos;s phone number id</source>
        <translation>发送方号码 ID</translation>
    </message>
    <message>
        <source>{secret} is missing: set {variable}, or type it</source>
        <translation>缺少 {secret}：请设置 {variable}，或直接输入</translation>
    </message>
    <message>
        <source>{field} is needed in this form: {example}</source>
        <translation>请按此格式填写 {field}：{example}</translation>
    </message>
    <message>
        <source>{secret} has a character that no token has</source>
        <translation>{secret} 含有令牌中不该有的字符</translation>
    </message>
    <message>
        <source>A real bot beside a simulation, exported from Stream Playground.</source>
        <translation>真实机器人与模拟结果的对比，由 Stream Playground 导出。</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详细信息</translation>
    </message>
    <message>
        <source>Recommendation</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>First sign of life</source>
        <translation>首次反馈时间</translation>
    </message>
    <message>
        <source>Shortest gap</source>
        <translation>最短间隔</translation>
    </message>
    <message>
        <source>held by the bot</source>
        <translation>机器人暂存</translation>
    </message>
    <message>
        <source>coalescing</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Long thinking, then an answer</source>
        <translation>长时间思考后回答（英文）</translation>
    </message>
    <message>
        <source>Pace of the reader</source>
        <translation>跟随阅读速度</translation>
    </message>
    <message>
        <source>it is an Excel or Word file; save it as CSV UTF-8, or as text</source>
        <translation>这是 Excel 或 Word 文件，请另存为“CSV UTF-8”或纯文本</translation>
    </message>
    <message>
        <source>more than {count} files</source>
        <translation>文件超过 {count} 个</translation>
    </message>
    <message>
        <source>the zip holds no file of replies</source>
        <translation>压缩包里找不到回复文件</translation>
    </message>
    <message>
        <source>the zip has a password or an unusual method; unpack it first</source>
        <translation>压缩包有密码或使用了少见的压缩方式，请先解压</translation>
    </message>
    <message>
        <source>the zip is damaged or incomplete; download it again</source>
        <translation>压缩包已损坏或不完整，请重新下载</translation>
    </message>
    <message>
        <source>the folder holds no file of replies</source>
        <translation>文件夹里找不到回复文件</translation>
    </message>
    <message>
        <source>it changed after the diff was made, so nothing was written; try again</source>
        <translation>生成差异后文件又有改动，因此未写入任何内容；请重试</translation>
    </message>
    <message>
        <source>only a regular file can be patched</source>
        <translation>只能给普通文件打补丁</translation>
    </message>
    <message>
        <source>not valid CSV from here on ({detail})</source>
        <translation>从这里起不是有效的 CSV（{detail}）</translation>
    </message>
    <message>
        <source>{count} cells under a header of {width}; put text that holds “{separator}” in double quotes</source>
        <translation>表头有 {width} 列，这一行却有 {count} 列；含有“{separator}”的文本请用英文双引号括起来</translation>
    </message>
    <message>
        <source>it is JSON of an unknown kind, with the keys {names}</source>
        <translation>这是无法识别的 JSON，其中的键有 {names}</translation>
    </message>
    <message>
        <source>“{name}” is empty; the columns are</source>
        <translation>“{name}”列是空的；现有的列</translation>
    </message>
    <message>
        <source>it is a table without rows</source>
        <translation>这是一张没有数据行的表格</translation>
    </message>
    <message>
        <source>it is JSON without any text</source>
        <translation>这是不含文本的 JSON</translation>
    </message>
    <message>
        <source>some questions are answered by an unknown role; say whose replies count</source>
        <translation>有些问题由未知角色回答，请指明哪个角色的消息算作回复</translation>
    </message>
    <message>
        <source>it is not known which of these senders is the bot</source>
        <translation>无法确定哪位发送者是机器人</translation>
    </message>
    <message>
        <source>it holds a chat, but no reply with text</source>
        <translation>其中有对话，但没有带文字的回复</translation>
    </message>
    <message>
        <source>there is no column “{name}”, only</source>
        <translation>没有名为“{name}”的列；现有的列</translation>
    </message>
    <message>
        <source>more than {count} rows</source>
        <translation>超过 {count} 行</translation>
    </message>
    <message>
        <source>it is an event stream of an unknown kind, with the keys {names}</source>
        <translation>这是无法识别的事件流，其中的键有 {names}</translation>
    </message>
    <message>
        <source>it is an event stream of an unknown kind</source>
        <translation>这是无法识别的事件流</translation>
    </message>
    <message>
        <source>Opened as one reply. To open those inside, remove the ``` around them.</source>
        <translation>已作为一条回复打开。要打开其中的内容，请去掉外层的 ```。</translation>
    </message>
    <message>
        <source>{file}: {doubt}: {names}.</source>
        <translation>{file}：{doubt}：{names}。</translation>
    </message>
    <message>
        <source>Choose with --column NAME, or use --plain-text if it is all one reply.</source>
        <translation>请用 --column NAME 指定；如果整个文件就是一条回复，请用 --plain-text。</translation>
    </message>
    <message>
        <source>Use --plain-text if it is all one reply.</source>
        <translation>如果整个文件就是一条回复，请用 --plain-text。</translation>
    </message>
    <message>
        <source>{cause} {way_out}</source>
        <translation>{cause}{way_out}</translation>
    </message>
    <message>
        <source>{place} must be {wanted}</source>
        <translation>{place} 必须是 {wanted}</translation>
    </message>
    <message>
        <source>{place} must have t, op, message and text</source>
        <translation>{place} 必须包含 t、op、message 和 text</translation>
    </message>
    <message>
        <source>milliseconds since the request</source>
        <translation>自请求起的毫秒数</translation>
    </message>
    <message>
        <source>the number of a message</source>
        <translation>消息的编号</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>The URL is not a web address such as http://localhost:8080/v1.</source>
        <translation>URL 不是有效的网址，应形如 http://localhost:8080/v1。</translation>
    </message>
    <message>
        <source>The server refused the request. Check the model and the extra fields. ({answer})</source>
        <translation>服务器拒绝了请求。请检查模型和附加字段。（{answer}）</translation>
    </message>
    <message>
        <source>The server does not allow this request. Check that the account has access to this model, and that no content rule applies. ({answer})</source>
        <translation>服务器不允许这个请求。请确认账户有权使用此模型，且内容未触发审核规则。（{answer}）</translation>
    </message>
    <message>
        <source>The server wants a key. Give one, or name the variable that holds it. ({answer})</source>
        <translation>服务器需要密钥。请填写密钥，或指定存放密钥的环境变量。（{answer}）</translation>
    </message>
    <message>
        <source>The account is out of credit or quota, so waiting will not help. Check its billing. ({answer})</source>
        <translation>账户的余额或配额已用完，等待也不会恢复。请检查账单。（{answer}）</translation>
    </message>
    <message>
        <source>Rate limit reached. Wait {seconds} s and ask again. ({answer})</source>
        <translation>已触发限流，请等待 {seconds} 秒后重新提问。（{answer}）</translation>
    </message>
    <message>
        <source>The reply ended in an error. Any text so far is kept; ask again. ({answer})</source>
        <translation>回复因出错而结束。已收到的文字已保留，请重新提问。（{answer}）</translation>
    </message>
    <message>
        <source>No answer from {url}. Check the URL, that the server is running, and any proxy. ({cause})</source>
        <translation>{url} 没有响应。请检查 URL 和代理，并确认服务器正在运行。（{cause}）</translation>
    </message>
    <message>
        <source>The connection dropped in mid-reply. The text so far is kept; ask again.</source>
        <translation>连接在回复中途断开。已收到的文字已保留，请重新提问。</translation>
    </message>
    <message>
        <source>The server compressed its reply in a way that is damaged, unknown or unpacks to far too much. Turn compression off on the server or its proxy.</source>
        <translation>服务器返回的压缩数据已损坏、格式未知，或解压后过大。请在服务器或其代理上关闭压缩。</translation>
    </message>
    <message>
        <source>The server sent more than {count} lines without an event. Any text so far is kept. Check the URL.</source>
        <translation>服务器发来的内容已超过 {count} 行，却没有一个事件。已收到的文字已保留。请检查 URL。</translation>
    </message>
    <message>
        <source>The model finished without any answer text. It may only have called a tool, or its context may be full.</source>
        <translation>模型已结束，但没有回答文本。它可能只调用了工具，或上下文已满。</translation>
    </message>
    <message>
        <source>The turn ends here: the tool {name} has no canned result.</source>
        <translation>本轮到此结束：工具 {name} 没有预设结果。</translation>
    </message>
    <message>
        <source>The model still called tools after {count} rounds, so the turn ends here. Give results that answer its question.</source>
        <translation>{count} 轮调用后模型仍在调用工具，本次回复到此结束。请让工具返回模型所需的结果。</translation>
    </message>
    <message>
        <source>Timed out: the server sent no event for {seconds} s. Any text so far is kept. Ask again, or raise the time-out for a slow model.</source>
        <translation>已超时：服务器 {seconds} 秒没有发来事件。已收到的文字已保留。请重新提问；模型较慢时可调高超时。</translation>
    </message>
    <message>
        <source>The server redirects to {url} (HTTP {status}). The key was not sent on. If you trust that address, use it as the URL.</source>
        <translation>服务器重定向到 {url}（HTTP {status}），密钥没有转发。如果信任该地址，请把它填为 URL。</translation>
    </message>
    <message>
        <source>Unknown model “{model}”. Choose one from the server&apos;s model list. ({answer})</source>
        <translation>未知的模型“{model}”。请从服务器的模型列表中选择。（{answer}）</translation>
    </message>
    <message>
        <source>No model API answers at {url}. Check the URL, and that the API is the one this server speaks. ({answer})</source>
        <translation>{url} 上没有模型 API。请检查 URL，并确认所选 API 与服务器一致。（{answer}）</translation>
    </message>
    <message>
        <source>The server failed or is overloaded. Try again in a moment. ({answer})</source>
        <translation>服务器出错或过载，请稍后再试。（{answer}）</translation>
    </message>
    <message>
        <source>A firewall or proxy blocked the request. Check the URL and your network. ({answer})</source>
        <translation>请求被防火墙或代理拦截。请检查 URL 和网络。（{answer}）</translation>
    </message>
    <message>
        <source>The service is not offered in this region. Use another of its addresses, or another provider. ({answer})</source>
        <translation>该服务在当前地区不可用。请换用它的其他地址，或换一家服务商。（{answer}）</translation>
    </message>
    <message>
        <source>The server refused the key. Check that it is whole, current and meant for this server. ({answer})</source>
        <translation>服务器拒绝了密钥。请确认密钥完整、未过期，且属于此服务器。（{answer}）</translation>
    </message>
    <message>
        <source>The server wants a key, and the variable {name} is not set. ({answer})</source>
        <translation>服务器需要密钥，但环境变量 {name} 未设置。（{answer}）</translation>
    </message>
    <message>
        <source>Rate limit reached. Wait a little and ask again. ({answer})</source>
        <translation>已触发限流，请稍后重新提问。（{answer}）</translation>
    </message>
    <message>
        <source>No secure connection to {url}. Check http or https in the URL; for a company&apos;s own certificate, set SSL_CERT_FILE. ({cause})</source>
        <translation>无法与 {url} 建立安全连接。请检查 URL 应为 http 还是 https；如使用公司自签的证书，请设置 SSL_CERT_FILE。（{cause}）</translation>
    </message>
    <message>
        <source>The prompt is empty.</source>
        <translation>提示词为空。</translation>
    </message>
    <message>
        <source>This API needs the name of a model.</source>
        <translation>此 API 需要模型名称。</translation>
    </message>
    <message>
        <source>Coze needs the id of a bot in place of a model.</source>
        <translation>扣子需要在“模型”一栏填写智能体 ID（bot_id）。</translation>
    </message>
    <message>
        <source>The server sent no list of models. Check the URL, or type the name.</source>
        <translation>服务器没有返回模型列表。请检查 URL，或直接输入名称。</translation>
    </message>
    <message>
        <source>The extra fields must be a JSON object, such as {example}.</source>
        <translation>附加字段必须是 JSON 对象，如 {example}。</translation>
    </message>
    <message>
        <source>The API {api} is not one of {apis}.</source>
        <translation>API {api} 不是 {apis} 之一。</translation>
    </message>
    <message>
        <source>The time-out must be above 0 and at most {most} s.</source>
        <translation>超时必须大于 0，且不超过 {most} 秒。</translation>
    </message>
    <message>
        <source>The key variable must be the name of an environment variable, such as OPENAI_API_KEY, and not the key itself.</source>
        <translation>密钥变量应填环境变量的名称（如 OPENAI_API_KEY），而不是密钥本身。</translation>
    </message>
    <message>
        <source>The API version must be a date such as 2023-06-01.</source>
        <translation>API 版本必须是日期，如 2023-06-01。</translation>
    </message>
    <message>
        <source>This API takes no tools: its server runs its own.</source>
        <translation>此 API 不接受工具声明：工具由服务器自己运行。</translation>
    </message>
    <message>
        <source>The key holds a space or a character that no key has. Copy it again.</source>
        <translation>密钥含有空格或不该有的字符，请重新复制。</translation>
    </message>
    <message>
        <source>The extra fields are not valid JSON: {cause}</source>
        <translation>附加字段不是有效的 JSON：{cause}</translation>
    </message>
    <message>
        <source>{file} is damaged ({cause}). Mend or delete it.</source>
        <translation>{file} 已损坏（{cause}），请修复或删除。</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>No profile is called {name}. Saved: {names}</source>
        <translation>没有名为 {name} 的模型配置。已保存的有：{names}</translation>
    </message>
    <message>
        <source>it is not a list of profiles</source>
        <translation>内容不是模型配置的列表</translation>
    </message>
    <message>
        <source>{file} was saved by a newer Stream Playground. Update it.</source>
        <translation>{file} 由更新版本的 Stream Playground 保存，请升级。</translation>
    </message>
    <message>
        <source>The URL holds a key or password, and URLs are saved. Move it to the Key field.</source>
        <translation>URL 中含有密钥或密码，而 URL 会被保存。请把它移到“密钥”栏。</translation>
    </message>
    <message>
        <source>The extra fields hold a key, and they are saved. Move it to the Key field.</source>
        <translation>附加字段中含有密钥，而附加字段会被保存。请把它移到“密钥”栏。</translation>
    </message>
    <message>
        <source>{key} has a value of the wrong kind</source>
        <translation>{key} 的值类型不对</translation>
    </message>
    <message>
        <source>The delay of {name} must be from 0 to {most} ms.</source>
        <translation>{name} 的耗时必须在 0 到 {most} 毫秒之间。</translation>
    </message>
    <message>
        <source>The parameters of {name} must be a JSON Schema of type &quot;object&quot;.</source>
        <translation>{name} 的参数必须是 type 为 &quot;object&quot; 的 JSON Schema。</translation>
    </message>
    <message>
        <source>Each tool needs a name without spaces, such as get_weather.</source>
        <translation>每个工具都需要一个不含空格的名称，例如 get_weather。</translation>
    </message>
    <message>
        <source>Two tools are called {name}.</source>
        <translation>有两个工具都叫 {name}。</translation>
    </message>
    <message>
        <source>This is not valid JSON: {cause}</source>
        <translation>这不是有效的 JSON：{cause}</translation>
    </message>
    <message>
        <source>A tool is a JSON object with a name.</source>
        <translation>工具应是一个带 name 的 JSON 对象。</translation>
    </message>
    <message>
        <source>The server runs a tool of type {type} itself. Put it in the extra fields.</source>
        <translation>{type} 类型的工具由服务器自己运行，请写在附加字段里。</translation>
    </message>
    <message>
        <source>Replies: {count}</source>
        <translation>回复：{count} 条</translation>
    </message>
    <message>
        <source>Reply: {title}</source>
        <translation>回复：{title}</translation>
    </message>
    <message>
        <source>Replies: {count}, from {files}</source>
        <translation>回复：{count} 条，来自 {files}</translation>
    </message>
    <message>
        <source>Replies with findings: {count} of {total}.</source>
        <translation>{total} 条回复中，{count} 条诊断出问题。</translation>
    </message>
    <message>
        <source>No reply has a finding.</source>
        <translation>所有回复均未诊断出问题。</translation>
    </message>
    <message>
        <source>Mean</source>
        <translation>平均</translation>
    </message>
    <message>
        <source>Median</source>
        <translation>中位数</translation>
    </message>
    <message>
        <source>Worst</source>
        <translation>最差</translation>
    </message>
    <message>
        <source>The worst replies:</source>
        <translation>最差的回复：</translation>
    </message>
    <message>
        <source>Finding</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>Replies</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Only the reader boundary uses this.</source>
        <translation>仅发送时机为 reader 时使用。</translation>
    </message>
    <message>
        <source>This channel cannot show typing.</source>
        <translation>此渠道无法显示“正在输入”。</translation>
    </message>
    <message>
        <source>No message is edited on this channel.</source>
        <translation>此渠道不会编辑消息。</translation>
    </message>
    <message>
        <source>typing has no effect: this channel has none.</source>
        <translation>typing 不起作用：此渠道没有“正在输入”。</translation>
    </message>
    <message>
        <source>{key} is false, so nothing is sent there.</source>
        <translation>{key} 为 false，因此那里不会发送任何消息。</translation>
    </message>
    <message>
        <source>OpenClaw has no channel {name} of its own. Did you mean {known}?</source>
        <translation>OpenClaw 没有名为 {name} 的内置渠道。是不是想写 {known}？</translation>
    </message>
    <message>
        <source>OpenClaw has no channel {name} of its own, so the file is valid only with a plugin that adds it. The plugin decides which of these keys count.</source>
        <translation>OpenClaw 没有名为 {name} 的内置渠道，装了提供该渠道的插件后文件才有效。这些配置项哪些生效由插件决定。</translation>
    </message>
    <message>
        <source>The file names no channel, so nothing is predicted: the same keys act differently on each. Choose the channel that your bot uses.</source>
        <translation>文件没有指明渠道，因此不作预测：同样的配置项在各渠道上效果不同。请选择你的机器人所用的渠道。</translation>
    </message>
    <message>
        <source>{file}, line {line}: a curly quote or full-width mark at column {column}; type it again as plain ASCII</source>
        <translation>{file} 第 {line} 行：第 {column} 列有弯引号或全角符号；请改为半角字符</translation>
    </message>
    <message>
        <source>&quot;{old}&quot; is read here as {new}. The gateway refuses to start unless it is written there, as nested objects.</source>
        <translation>“{old}”在这里按 {new} 读取。配置文件中必须改用后者，并写成嵌套对象，否则网关拒绝启动。</translation>
    </message>
    <message>
        <source>{file}: nothing here says where in a config these keys stand; include the agents or channels key above them</source>
        <translation>{file}：看不出这些配置项在配置中的位置；请连同上层的 agents 或 channels 配置项一起提供</translation>
    </message>
    <message>
        <source>{file}: more than the limit of {limit} lines</source>
        <translation>{file}：超过 {limit} 行的上限</translation>
    </message>
    <message>
        <source>{file}, line {line}: expected KEY: VALUE with a dotted key, or openclaw config set KEY VALUE</source>
        <translation>{file} 第 {line} 行：应写成 KEY: VALUE（KEY 用点号分隔层级），或 openclaw config set KEY VALUE</translation>
    </message>
    <message>
        <source>There are more. openclaw config validate lists them.</source>
        <translation>还有更多，可用 openclaw config validate 列出。</translation>
    </message>
    <message>
        <source>OpenClaw rejects the dotted key {key}, so the gateway does not start. Write it as nested objects.</source>
        <translation>OpenClaw 不接受 {key} 这种用点号连写的配置项，网关因此无法启动。请写成嵌套对象。</translation>
    </message>
    <message>
        <source>Whether {key} is read there is not known. Run openclaw config validate.</source>
        <translation>不确定 {key} 在该位置是否生效。请运行 openclaw config validate。</translation>
    </message>
    <message>
        <source>OpenClaw rejects {key}, so the gateway does not start. Move it to {place}, where it holds for every agent and channel.</source>
        <translation>OpenClaw 不接受 {key}，网关因此无法启动。请移到 {place}，在那里它对所有智能体和渠道生效。</translation>
    </message>
    <message>
        <source>OpenClaw rejects {key}, so the gateway does not start. Move it to {place}, where it holds for all the chats there.</source>
        <translation>OpenClaw 不接受 {key}，网关因此无法启动。请移到 {place}，在那里它对其下所有聊天生效。</translation>
    </message>
    <message>
        <source>{key} is {api}, which these rules do not cover: when blocks leave, and what becomes of text before a tool call, is not predicted.</source>
        <translation>{key} 为 {api}，不在这套规则的范围内：无法预测块何时发出，以及工具调用前的文字会怎样。</translation>
    </message>
    <message>
        <source>{key} names a model that uses {api}, so its replies stream differently.</source>
        <translation>{key} 指定的模型使用 {api}，其回复的流式表现会有所不同。</translation>
    </message>
    <message>
        <source>This program cannot predict what OpenClaw sends on {channel}.</source>
        <translation>无法预测 OpenClaw 在 {channel} 上的行为。</translation>
    </message>
    <message>
        <source>The patch changes keys that these share too: {names}.</source>
        <translation>补丁改动的配置项也被以下渠道或账号共用：{names}。</translation>
    </message>
    <message>
        <source>These accounts have keys of their own, which win: {names}. Patch each by its name.</source>
        <translation>以下账号有自己的配置项，且优先生效：{names}。请按账号名逐个打补丁。</translation>
    </message>
    <message>
        <source>{file} cannot be patched to give these settings. Export a fragment and merge it.</source>
        <translation>无法通过打补丁把这些设置写入 {file}。请导出片段后手动合并。</translation>
    </message>
    <message>
        <source>{file} has bare or dotted keys, or is only a fragment. Only a whole openclaw.json can be patched.</source>
        <translation>{file} 只是片段，或其中的配置项缺少上层结构、用了点号连写。只能给完整的 openclaw.json 打补丁。</translation>
    </message>
    <message>
        <source>{file}: {key} may hold streaming keys, and is not followed. Export a fragment and merge it.</source>
        <translation>{file}：{key} 可能含有流式相关的配置项，但这里不会读取它。请导出片段后手动合并。</translation>
    </message>
    <message>
        <source>{key} replaces the channel&apos;s streaming as a whole, so it does not inherit: {names}. Repeat there what you need.</source>
        <translation>{key} 会整体取代渠道的 streaming，因此不会继承：{names}。需要的请在账号下再写一遍。</translation>
    </message>
    <message>
        <source>{key} holds only for the chats that are bound to that agent, so it is not in these values.</source>
        <translation>{key} 只对绑定到该智能体的聊天生效，因此未计入这些值。</translation>
    </message>
    <message>
        <source>The gateway does not start the account {key}, although the file validates: its id needs a Latin letter or a digit. Give it such an id, and keep this one as its name.</source>
        <translation>文件虽能通过校验，但网关不会启动账号 {key}：账号 ID 必须含有拉丁字母或数字。请换成这样的 ID，并把现在的名字写到 name 里。</translation>
    </message>
    <message>
        <source>{file} has no channel {channel}; it has: {names}</source>
        <translation>{file} 中没有渠道 {channel}；现有渠道：{names}</translation>
    </message>
    <message>
        <source>{file}: {key} has no such account; it has: {names}</source>
        <translation>{file}：{key} 中没有该账号；现有账号：{names}</translation>
    </message>
    <message>
        <source>The OpenClaw rules do not cover {channel}, so no config can be made for it. They cover: {names}</source>
        <translation>OpenClaw 规则不涵盖 {channel}，因此无法为它生成配置。涵盖的渠道有：{names}</translation>
    </message>
    <message>
        <source>An account has no block sizes, boundary or human delay of its own: the keys under agents.defaults hold for every channel and account.</source>
        <translation>账号不能单独设置块的长度、发送时机和拟人延迟：agents.defaults 下的配置项对所有渠道和账号生效。</translation>
    </message>
    <message>
        <source>WhatsApp reads block.enabled on the channel, for all of its accounts.</source>
        <translation>WhatsApp 只读取渠道上的 block.enabled，对其所有账号生效。</translation>
    </message>
    <message>
        <source>OpenClaw has no cut marker, and shows it as text.</source>
        <translation>OpenClaw 不支持分条标记，会把它当作普通文字显示。</translation>
    </message>
    <message>
        <source>OpenClaw has no reader boundary, so the nearest fixed settings stand in.</source>
        <translation>OpenClaw 没有 reader 这种发送时机，因此用最接近的固定设置代替。</translation>
    </message>
    <message>
        <source>This program cannot predict what OpenClaw sends on {channel}. Choose another channel, or a custom bot (rules = native).</source>
        <translation>无法预测 OpenClaw 在 {channel} 上的行为。请换一个渠道，或选择“自研机器人”（rules = native）。</translation>
    </message>
    <message>
        <source>OpenClaw has no reader boundary. The nearest fixed settings stand in for it: text_end at paragraphs, a minimum of {size} characters, and no coalescing or pacing.</source>
        <translation>OpenClaw 没有 reader 这种发送时机，现用最接近的固定设置代替：text_end，按段落切分，低界 {size} 字符，不合并、不停顿。</translation>
    </message>
    <message>
        <source>block.marker has no effect: OpenClaw has none, and shows it as text.</source>
        <translation>block.marker 不起作用：OpenClaw 不支持分条标记，会把它当作普通文字显示。</translation>
    </message>
    <message>
        <source>Text before a tool call is never sent if your model uses openai-completions or anthropic-messages. To keep it, use the ollama or openai-responses API.</source>
        <translation>如果模型使用 openai-completions 或 anthropic-messages，工具调用前的文字永远不会发送。要保留它，请改用 ollama 或 openai-responses API。</translation>
    </message>
    <message>
        <source>With message_end, text before a tool call is held until the model has written the whole call. To send its blocks as they come, use text_end.</source>
        <translation>使用 message_end 时，工具调用前的文字要等模型写完整个调用才会发出。要边生成边发送，请改用 text_end。</translation>
    </message>
    <message>
        <source>With openai-responses, text before a tool call is never sent if the model labels it as commentary.</source>
        <translation>使用 openai-responses 时，工具调用前的文字若被模型标为 commentary，就永远不会发送。</translation>
    </message>
    <message>
        <source>The system keyring is missing or locked, so the key is kept for this run only. To keep it longer, put it in an environment variable.</source>
        <translation>系统密钥环不存在或已锁定，密钥仅在本次运行中有效。如需长期保留，请放入环境变量。</translation>
    </message>
    <message>
        <source>cannot listen on {host}, port {port}: {cause}. Choose another with --port or --host</source>
        <translation>无法监听 {host} 的 {port} 端口：{cause}。请用 --port 或 --host 另选一个</translation>
    </message>
    <message>
        <source>--allow-origin takes the address of one page, such as http://localhost:3100</source>
        <translation>--allow-origin 需要一个网页地址，例如 http://localhost:3100</translation>
    </message>
    <message>
        <source>Messages a reply</source>
        <translation>每次回复的消息数上限</translation>
    </message>
    <message>
        <source>Edits a message</source>
        <translation>每条消息的编辑次数上限</translation>
    </message>
    <message>
        <source>Price</source>
        <translation>单价</translation>
    </message>
    <message>
        <source>Your own name for the channel, in comparisons, Present and exports.</source>
        <translation>为渠道自定名称，用于对比、演示和导出。</translation>
    </message>
    <message>
        <source>Drafts</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>Choose a custom bot if your own code sends the messages. Choose OpenClaw to see what its gateway would send, faults included.</source>
        <translation>消息由你自己的代码发送时，选“自研机器人”。选“OpenClaw”则显示其网关实际会发送什么，包括它的缺陷。</translation>
    </message>
    <message>
        <source>Show typing</source>
        <translation>显示正在输入</translation>
    </message>
    <message>
        <source>text_end sends each block as it is written: early text, more bubbles. message_end waits for the whole message: a long silence, few bubbles. reader sends a little at once, then more whenever that has been read.</source>
        <translation>text_end 每写完一块就发送：出字早，气泡多。message_end 等整条消息写完：静默久，气泡少。reader 先发一小段，之后每当读者读完再发下一段。</translation>
    </message>
    <message>
        <source>First bubble, chars</source>
        <translation>首个气泡（字符）</translation>
    </message>
    <message>
        <source>Longest hold, ms</source>
        <translation>最长暂存（毫秒）</translation>
    </message>
    <message>
        <source>The longest gap between bubbles while text is ready. A shorter one suits people who skim, and makes more bubbles.</source>
        <translation>已有文字可发时，两个气泡之间的最长间隔。短一些适合快速浏览的人，但气泡更多。</translation>
    </message>
    <message>
        <source>Cut marker</source>
        <translation>分条标记</translation>
    </message>
    <message>
        <source>A string, such as [[SPLIT]], that your prompt tells the model to write where a bubble should end. It is never shown, except in code. It may make bubbles of any small size.</source>
        <translation>在提示词中让模型用这个字符串（如 [[SPLIT]]）标出气泡的结束位置。它不会显示出来，除非写在代码里。这样切出的气泡可能很短。</translation>
    </message>
    <message>
        <source>A faster reader runs out of text sooner: the wait is longer, and the reader boundary sends more bubbles.</source>
        <translation>读得越快，就越早读完已有内容：读者等待更久；发送时机为 reader 时，气泡也更多。</translation>
    </message>
    <message>
        <source>The same for Chinese, Japanese and Korean characters. Left empty, it is 8, or the speed above if that is lower.</source>
        <translation>中日韩文字的阅读速度。留空时为 8；若上面的速度更低，则取该速度。</translation>
    </message>
    <message>
        <source>Your bot</source>
        <translation>你的机器人</translation>
    </message>
    <message>
        <source>“{way}”. Better: {gains}. Worse: {costs}.</source>
        <translation>“{way}”的好处：{gains}。代价：{costs}。</translation>
    </message>
    <message>
        <source>most bubbles in a reply {change}</source>
        <translation>单条回复最多气泡数 {change}</translation>
    </message>
    <message>
        <source>“{way}” has no clear gain. Worse: {costs}.</source>
        <translation>“{way}”没有明显的好处。代价：{costs}。</translation>
    </message>
    <message>
        <source>“{way}” has no clear cost. Better: {gains}.</source>
        <translation>“{way}”没有明显的代价，好处是：{gains}。</translation>
    </message>
    <message>
        <source>a reader&apos;s wait of at most {seconds} s</source>
        <translation>读者等待不超过 {seconds} 秒</translation>
    </message>
    <message>
        <source>a cost of at most {money}</source>
        <translation>费用不超过 {money}</translation>
    </message>
    <message>
        <source>No setting that was tried helps.</source>
        <translation>试过的设置都无法解决。</translation>
    </message>
    <message>
        <source>“{control}” → {value}</source>
        <translation>“{control}” → {value}</translation>
    </message>
    <message>
        <source>to first text</source>
        <translation>首字时间</translation>
    </message>
    <message>
        <source>no later, and no more bubbles</source>
        <translation>不会更晚，气泡也不增加</translation>
    </message>
    <message>
        <source>, </source>
        <translation>，</translation>
    </message>
    <message>
        <source>Let the export finish, or cancel it, before you change the language.</source>
        <translation>正在导出。请等它完成或先取消，再切换语言。</translation>
    </message>
    <message>
        <source>Send result</source>
        <translation>发送结果</translation>
    </message>
    <message>
        <source>The tool&apos;s result</source>
        <translation>工具的结果</translation>
    </message>
    <message>
        <source>Your turn</source>
        <translation>请填写工具结果</translation>
    </message>
    <message>
        <source>Dify chat, agent or chatflow</source>
        <translation>Dify 聊天助手、Agent 或 Chatflow</translation>
    </message>
    <message>
        <source>Coze bot</source>
        <translation>扣子（Coze）智能体</translation>
    </message>
    <message>
        <source>Not needed: the key names the app</source>
        <translation>无需填写：密钥已指定应用</translation>
    </message>
    <message>
        <source>The bot&apos;s id</source>
        <translation>智能体 ID（bot_id）</translation>
    </message>
    <message>
        <source>Otherwise each tool gives the sample&apos;s result, and takes as long as it did.</source>
        <translation>否则每个工具都按示例中的耗时返回示例中的结果。</translation>
    </message>
    <message>
        <source>What the model may call. You answer a call by hand, or with a canned result.</source>
        <translation>模型可以调用的工具。调用结果可以手动填写，也可以预设。</translation>
    </message>
    <message>
        <source>How long the server may stay silent. A model that thinks unseen may need longer.</source>
        <translation>允许服务器静默多久。不输出思考过程的模型可能需要更长时间。</translation>
    </message>
    <message>
        <source>Let me answer its tool calls</source>
        <translation>由我填写工具调用的结果</translation>
    </message>
    <message>
        <source>Tools</source>
        <translation>工具</translation>
    </message>
    <message>
        <source>Edit tools…</source>
        <translation>编辑工具…</translation>
    </message>
    <message>
        <source>How long the tool takes. Text before it waits that long under message_end.</source>
        <translation>工具运行多久。在 message_end 下，调用前的文字也要等这么久。</translation>
    </message>
    <message>
        <source>Declarations on the clipboard, as OpenAI, Anthropic, Gemini or MCP write them</source>
        <translation>剪贴板中的工具声明，OpenAI、Anthropic、Gemini 或 MCP 的写法均可</translation>
    </message>
    <message>
        <source>Ask me for the result each time</source>
        <translation>每次都由我输入结果</translation>
    </message>
    <message>
        <source>What the model calls it.</source>
        <translation>模型调用它时使用的名称。</translation>
    </message>
    <message>
        <source>Description</source>
        <translation>说明</translation>
    </message>
    <message>
        <source>Tells the model when to call it.</source>
        <translation>告诉模型何时调用它。</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Its arguments, as a JSON Schema.</source>
        <translation>它的参数，用 JSON Schema 描述。</translation>
    </message>
    <message>
        <source>What the model gets back. Nothing is run.</source>
        <translation>返回给模型的内容。不会真正运行任何东西。</translation>
    </message>
    <message>
        <source>Delay, ms</source>
        <translation>耗时（毫秒）</translation>
    </message>
    <message>
        <source>Add a tool, or paste the declarations from your bot.</source>
        <translation>添加一个工具，或粘贴你的机器人的工具声明。</translation>
    </message>
    <message>
        <source>Add</source>
        <translation>添加</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Paste JSON</source>
        <translation>粘贴 JSON</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>确定</translation>
    </message>
    <message>
        <source>Today&apos;s weather in a city</source>
        <translation>查询某个城市今天的天气</translation>
    </message>
    <message>
        <source>Sunny, 21 °C</source>
        <translation>晴，21 °C</translation>
    </message>
    <message>
        <source>Rate</source>
        <translation>速率</translation>
    </message>
    <message>
        <source>Markup</source>
        <translation>格式</translation>
    </message>
    <message>
        <source>† Not confirmed by the vendor&apos;s documents.</source>
        <translation>† 未经官方文档证实。</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>1 segment</source>
        <translation>1 段</translation>
    </message>
    <message>
        <source>{count} segments</source>
        <translation>{count} 段</translation>
    </message>
    <message>
        <source>Open a folder…</source>
        <translation>打开文件夹…</translation>
    </message>
    <message>
        <source>Open as plain text…</source>
        <translation>按纯文本打开…</translation>
    </message>
    <message>
        <source>Show or hide the settings</source>
        <translation>显示或隐藏设置</translation>
    </message>
    <message>
        <source>Events</source>
        <translation>事件</translation>
    </message>
    <message>
        <source>Tokens or events</source>
        <translation>Token 或事件</translation>
    </message>
    <message>
        <source>All types</source>
        <translation>全部类型</translation>
    </message>
    <message>
        <source>All but tokens</source>
        <translation>除 Token 以外</translation>
    </message>
    <message>
        <source>Type of event</source>
        <translation>事件类型</translation>
    </message>
    <message>
        <source>Search the events</source>
        <translation>搜索事件</translation>
    </message>
    <message>
        <source>The chosen event</source>
        <translation>选中的事件</translation>
    </message>
    <message>
        <source>Which events are listed.</source>
        <translation>列出哪些事件。</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Finds ids, tools and text, also across tokens.</source>
        <translation>可查找 ID、工具和文字，跨 Token 的文字也能找到。</translation>
    </message>
    <message>
        <source>Raw frames are shown once the response has ended.</source>
        <translation>响应结束后才会显示原始帧。</translation>
    </message>
    <message>
        <source>There is no raw frame for this event.</source>
        <translation>此事件没有原始帧。</translation>
    </message>
    <message>
        <source>Raw frame</source>
        <translation>原始帧</translation>
    </message>
    <message>
        <source>the model&apos;s marker</source>
        <translation>模型的分条标记</translation>
    </message>
    <message>
        <source>as the bot sent it</source>
        <translation>机器人实际发出</translation>
    </message>
    <message>
        <source>It ends where the model wrote the cut marker.</source>
        <translation>它在模型写下分条标记处结束。</translation>
    </message>
    <message>
        <source>A real bot sent it, so only its time is known.</source>
        <translation>它由真实的机器人发出，因此只知道发送时间。</translation>
    </message>
    <message>
        <source>lead-in kept with what it introduces</source>
        <translation>引导语与其后的内容保持在一起</translation>
    </message>
    <message>
        <source>horizontal rule kept with the text before it</source>
        <translation>分隔线与前文保持在一起</translation>
    </message>
    <message>
        <source>block quote kept whole</source>
        <translation>引用块保持完整</translation>
    </message>
    <message>
        <source>emoji or citation kept with its sentence</source>
        <translation>表情或引注与所在句子保持在一起</translation>
    </message>
    <message>
        <source>Sent because nothing is merged across a cut marker.</source>
        <translation>分条标记两侧的内容不会合并，因此发出。</translation>
    </message>
    <message>
        <source>Sent as soon as there was enough to start reading.</source>
        <translation>文字刚够读者开始阅读，就立即发出。</translation>
    </message>
    <message>
        <source>Sent as the reader finished what was shown.</source>
        <translation>在读者读完已显示的内容时发出。</translation>
    </message>
    <message>
        <source>The reader was waiting, so it left at the first clean break.</source>
        <translation>读者已在等待，因此一遇到合适的断点就发出。</translation>
    </message>
    <message>
        <source>typing</source>
        <translation>正在输入</translation>
    </message>
    <message>
        <source>draft</source>
        <translation>草稿</translation>
    </message>
    <message>
        <source>This reply comes as {count} bubbles, and each one notifies the reader.</source>
        <translation>一条回复发了 {count} 个气泡，每个都会提醒读者。</translation>
    </message>
    <message>
        <source>ends with a heading, but its text is in the next bubble</source>
        <translation>以标题结尾，正文落到了后面</translation>
    </message>
    <message>
        <source>ends with a colon, but what it introduces is in the next bubble</source>
        <translation>以引导语结尾，而它引出的内容稍后才到</translation>
    </message>
    <message>
        <source>{count} bubbles come within {seconds} s, starting with bubble {number}.</source>
        <translation>从第 {number} 个气泡起，{seconds} 秒内连发 {count} 个。</translation>
    </message>
    <message>
        <source>The channel&apos;s rate limit would refuse {count} of the calls, starting with one to {method}. Send or edit less often.</source>
        <translation>渠道限流会拒绝其中 {count} 次调用，最先是 {method}。请降低发送或编辑的频率。</translation>
    </message>
    <message>
        <source>Bubble {number} has a table that is {columns} characters wide, so it wraps on a phone.</source>
        <translation>第 {number} 个气泡里的表格宽 {columns} 个字符，在手机上会折行。</translation>
    </message>
    <message>
        <source>In bubble {number}, the reader sees something other than {example}, which the model wrote.</source>
        <translation>第 {number} 个气泡里，模型写的是 {example}，读者看到的却不一样。</translation>
    </message>
    <message>
        <source>Thinking or tool call shown</source>
        <translation>露出内部内容</translation>
    </message>
    <message>
        <source>Heading without its text</source>
        <translation>标题与正文分离</translation>
    </message>
    <message>
        <source>Cut after a colon</source>
        <translation>引导句与内容分离</translation>
    </message>
    <message>
        <source>Cannot be predicted</source>
        <translation>无法预测</translation>
    </message>
    <message>
        <source>The settings that differ are switched off on both sides.</source>
        <translation>不同的设置属于两边都没有启用的功能。</translation>
    </message>
    <message>
        <source>Only the typing indicator differs.</source>
        <translation>区别只在于是否显示“正在输入”。</translation>
    </message>
    <message>
        <source>The whole reply is written before any part of it is ready to send.</source>
        <translation>这条回复写完之前，没有哪一段可以先发。</translation>
    </message>
    <message>
        <source>The app&apos;s limits reduce both to the same settings.</source>
        <translation>受聊天软件的限制，两边最终生效的设置相同。</translation>
    </message>
    <message>
        <source>A custom bot against OpenClaw</source>
        <translation>自研机器人对比 OpenClaw</translation>
    </message>
    <message>
        <source>The kind of bot has changed since this search.</source>
        <translation>搜索之后，机器人类型已改变。</translation>
    </message>
    <message>
        <source>cannot be edited</source>
        <translation>不可编辑</translation>
    </message>
    <message>
        <source>can be edited</source>
        <translation>可编辑</translation>
    </message>
    <message>
        <source>can be streamed</source>
        <translation>可流式追加</translation>
    </message>
    <message>
        <source>grows as a draft</source>
        <translation>以草稿形式增长</translation>
    </message>
    <message>
        <source>about {count} messages a minute</source>
        <translation>每分钟约 {count} 条消息</translation>
    </message>
    <message>
        <source>at any rate</source>
        <translation>不限频率</translation>
    </message>
    <message>
        <source>about {count} messages a second</source>
        <translation>每秒约 {count} 条消息</translation>
    </message>
    <message>
        <source>about one message a second</source>
        <translation>每秒约一条消息</translation>
    </message>
    <message>
        <source>Sent to the reader</source>
        <translation>读者看到的是这个</translation>
    </message>
    <message>
        <source>A message may not show its final text.</source>
        <translation>无法确定某条消息显示的是否为最终文字。</translation>
    </message>
    <message>
        <source>Id of the reader&apos;s message, to show typing</source>
        <translation>读者消息 ID（用于“正在输入”）</translation>
    </message>
    <message>
        <source>The chat marked “Not sent” shows the same reply delivered in another way. Readers get only the other chat.</source>
        <translation>标有“不发送”的聊天展示的是同一条回复的另一种发法。读者只会看到另一段聊天。</translation>
    </message>
    <message>
        <source>Not sent with these settings</source>
        <translation>按当前设置不发送</translation>
    </message>
    <message>
        <source>waiting for a cut</source>
        <translation>等待切分</translation>
    </message>
    <message>
        <source>Channel: {channel}. Kind of bot: {rules}. Settings: {settings}, and the defaults.</source>
        <translation>渠道：{channel}。机器人类型：{rules}。设置：{settings}，其余为默认值。</translation>
    </message>
    <message>
        <source>The times of {count} are missing too, because the export has only minutes, the question is missing, or a message was edited.</source>
        <translation>其中 {count} 条也无法得出耗时：时间戳只精确到分钟、缺少对应的提问，或消息被编辑过。</translation>
    </message>
    <message>
        <source>Only OpenClaw uses this.</source>
        <translation>只有 OpenClaw 用到这一项。</translation>
    </message>
    <message>
        <source>The reader boundary uses only the upper bound.</source>
        <translation>发送时机为 reader 时，只用到块长度高界。</translation>
    </message>
    <message>
        <source>With message_end, each block ends at the best break that fits.</source>
        <translation>使用 message_end 时，块总在最强的断点处结束，不限类型。</translation>
    </message>
    <message>
        <source>Natural pauses last 0.8 to 2.5 s. Move the slider to set your own.</source>
        <translation>“自然”停顿为 0.8 到 2.5 秒。拖动滑块即可自定义。</translation>
    </message>
    <message>
        <source>Natural pacing ignores pacing.min_ms and pacing.max_ms. Set pacing.mode to custom.</source>
        <translation>自然停顿不使用 pacing.min_ms 和 pacing.max_ms。请把 pacing.mode 设为 custom。</translation>
    </message>
    <message>
        <source>The reader boundary decides by itself when to send.</source>
        <translation>reader 会自行安排发送时间。</translation>
    </message>
    <message>
        <source>A preview shows all text at once, so there is none to drop.</source>
        <translation>预览不会暂存文字。</translation>
    </message>
    <message>
        <source>The cuts will differ: OpenClaw does not end sentences at 。！？, keeps only code fences whole, and mostly cuts at the first sentence end after the minimum. Choose OpenClaw as the kind of bot to see them.</source>
        <translation>切分位置会不同：OpenClaw 不在 。！？ 处断句，只保持代码块完整，且多在达到低界后的第一个句末切分。把机器人类型选为 OpenClaw 即可查看。</translation>
    </message>
    <message>
        <source>The preview&apos;s timing will differ: OpenClaw edits every {interval} ms and waits for {count} characters at first. Choose OpenClaw as the kind of bot to see it.</source>
        <translation>预览的时序会不同：OpenClaw 每 {interval} 毫秒编辑一次，起初会等到 {count} 个字符。把机器人类型选为 OpenClaw 即可查看。</translation>
    </message>
    <message>
        <source>Custom bot</source>
        <translation>自研机器人</translation>
    </message>
    <message>
        <source>Kind of rate limit</source>
        <translation>限流模型</translation>
    </message>
    <message>
        <source>Allows block streaming</source>
        <translation>支持块级流式</translation>
    </message>
    <message>
        <source>Preview method</source>
        <translation>预览方式</translation>
    </message>
    <message>
        <source>The most messages for one reply; 0 for no limit. The last one waits for the end, and takes all the remaining text.</source>
        <translation>最后一条会等到回复结束，带上其余内容；0 表示不限。</translation>
    </message>
    <message>
        <source>The most edits of one message; 0 for no limit. The last edit is saved for the final text.</source>
        <translation>最后一次编辑留给最终文本；0 表示不限。</translation>
    </message>
    <message>
        <source>The price of a message or an SMS segment, in your own currency.</source>
        <translation>每条消息或每段短信的价格，币种自定，用于计算费用。</translation>
    </message>
    <message>
        <source>Shows “typing” while text is held back, so that a wait is easier to bear. It takes extra calls.</source>
        <translation>文本暂未发出时显示“正在输入”，静默不那么难熬，但会多占调用次数。</translation>
    </message>
    <message>
        <source>Drop leaves out words such as “Let me check” if they have not been sent when a tool starts. The answer then comes sooner.</source>
        <translation>选“丢弃”时，工具开始时仍未发出的文字（如“我查一下”）不再发送。答案来得更快，读者看到的过程更少。</translation>
    </message>
    <message>
        <source>The first bubble ends at the first sentence end after this many characters. A larger one comes later, and takes longer to read.</source>
        <translation>首个气泡在达到此长度后的第一个句末结束。越大来得越晚，但够读者读得更久。</translation>
    </message>
    <message>
        <source>Lower bound</source>
        <translation>块长度低界</translation>
    </message>
    <message>
        <source>The least and the most text in a block. Small blocks show text sooner, in more bubbles. Large ones keep code and paragraphs whole, and make the reader wait.</source>
        <translation>一个块最少和最多包含多少文字。块小，文字出现得早，气泡多；块大，代码和段落保持完整，读者要多等。</translation>
    </message>
    <message>
        <source>Upper bound</source>
        <translation>块长度高界</translation>
    </message>
    <message>
        <source>The smallest unit after which a block may end. Sentences come sooner; paragraphs read better.</source>
        <translation>允许结束一个块的最弱断点。按句子出字更快，按段落更好读。代码围栏保护始终生效。</translation>
    </message>
    <message>
        <source>Minimum bubble size</source>
        <translation>气泡大小下限</translation>
    </message>
    <message>
        <source>Maximum bubble size</source>
        <translation>气泡大小上限</translation>
    </message>
    <message>
        <source>Shortest pause</source>
        <translation>最短停顿</translation>
    </message>
    <message>
        <source>Longest pause</source>
        <translation>最长停顿</translation>
    </message>
    <message>
        <source>Smallest step</source>
        <translation>最小步长</translation>
    </message>
    <message>
        <source>Largest step</source>
        <translation>最大步长</translation>
    </message>
    <message>
        <source>Reading speed, chars/s</source>
        <translation>阅读速度（字符/秒）</translation>
    </message>
    <message>
        <source>Reading speed in Chinese, chars/s</source>
        <translation>中日韩阅读（字/秒）</translation>
    </message>
    <message>
        <source>no extra findings</source>
        <translation>诊断出的问题不增加</translation>
    </message>
    <message>
        <source>“{goal}” cannot be met together with the other goals. These settings come nearest.</source>
        <translation>每个目标都能单独满足，但“{goal}”无法与其他目标兼顾。这是最接近的一组。</translation>
    </message>
    <message>
        <source>{changes}. The effect: {costs}.</source>
        <translation>{changes}。效果：{costs}。</translation>
    </message>
    <message>
        <source>It also causes: {kinds}.</source>
        <translation>会带来：{kinds}。</translation>
    </message>
    <message>
        <source>The model is waiting. The time that you take counts as the tool&apos;s</source>
        <translation>回复将继续，你所用的时间计为工具耗时</translation>
    </message>
    <message>
        <source>Shows the worst reply on this channel, with the settings now in use.</source>
        <translation>在这个渠道上原本最差的回复，按当前设置显示。</translation>
    </message>
    <message>
        <source>Results on your replies</source>
        <translation>回复的表现</translation>
    </message>
    <message>
        <source>The figures are means.</source>
        <translation>数字均为平均值。</translation>
    </message>
    <message>
        <source>Why #{number} was held for {time}</source>
        <translation>#{number} 为什么等了 {time}</translation>
    </message>
    <message>
        <source>Keep or forget the baseline</source>
        <translation>留作基线或放弃基线</translation>
    </message>
    <message>
        <source>It was cut between words, because no sentence ended within the bounds.</source>
        <translation>没有更强的断点，只好在词与词之间切分。</translation>
    </message>
    <message>
        <source>It was cut between two characters, because there was no space within the bounds.</source>
        <translation>没有任何断点，只好在两个字符之间切分。</translation>
    </message>
    <message>
        <source>Sent because it had been held for the longest time allowed.</source>
        <translation>已到最长暂存时间，因此发出。</translation>
    </message>
    <message>
        <source>The file has this reply with the settings of A and of B.</source>
        <translation>内容是这条回复在 A 和 B 下的效果。</translation>
    </message>
    <message>
        <source>The file has all open replies with their questions, and both sides&apos; settings.</source>
        <translation>内容是所有打开的回复（含提问）和两边的设置。</translation>
    </message>
    <message>
        <source>The file has this reply with {side}.</source>
        <translation>内容是这条回复，采用{side}。</translation>
    </message>
    <message>
        <source>The file has this reply, before and after.</source>
        <translation>内容是这条回复修改前后的效果。</translation>
    </message>
    <message>
        <source>Open a file of replies, or drop or paste one here</source>
        <translation>打开回复文件，或把回复拖入、粘贴到这里</translation>
    </message>
    <message>
        <source>The file has before and after for {apps}.</source>
        <translation>内容是 {apps} 修改前后的对照。</translation>
    </message>
    <message>
        <source>Getting started</source>
        <translation>入门提示</translation>
    </message>
    <message>
        <source>Guide</source>
        <translation>使用指南</translation>
    </message>
    <message>
        <source>Keyboard shortcuts</source>
        <translation>键盘快捷键</translation>
    </message>
    <message>
        <source>One second back or on</source>
        <translation>后退或前进一秒</translation>
    </message>
    <message>
        <source>To the start or the end</source>
        <translation>跳到开头或结尾</translation>
    </message>
    <message>
        <source>Back to the guide</source>
        <translation>返回指南</translation>
    </message>
    <message>
        <source>Close; Help brings it back</source>
        <translation>关闭；可在“帮助”中重新打开</translation>
    </message>
    <message>
        <source>Open my replies…</source>
        <translation>打开我的回复…</translation>
    </message>
    <message>
        <source>Nothing went wrong here.</source>
        <translation>这里没有问题。</translation>
    </message>
    <message>
        <source>No calls are made.</source>
        <translation>没有任何调用。</translation>
    </message>
    <message>
        <source>Not sent: block streaming is on</source>
        <translation>不发送：已开启块级流式</translation>
    </message>
    <message>
        <source>Not sent: the preview is in use</source>
        <translation>不发送：正在使用预览</translation>
    </message>
    <message>
        <source>Not possible on this channel</source>
        <translation>此渠道不支持</translation>
    </message>
    <message>
        <source>reader&apos;s wait</source>
        <translation>读者等待</translation>
    </message>
    <message>
        <source>Ready-made comparisons</source>
        <translation>常用对比</translation>
    </message>
    <message>
        <source>Ready-made comparisons, based on side A:</source>
        <translation>以 A 为基础的常用对比：</translation>
    </message>
    <message>
        <source>Open a second reply of your own first.</source>
        <translation>请先再打开一条你自己的回复。</translation>
    </message>
    <message>
        <source>mean of {count} replies</source>
        <translation>{count} 条的平均值</translation>
    </message>
    <message>
        <source>Config key</source>
        <translation>配置项</translation>
    </message>
    <message>
        <source>As written</source>
        <translation>文件中的值</translation>
    </message>
    <message>
        <source>The smallest fragment that gives these settings on OpenClaw {version}. Patch your openclaw.json with it, or merge it by hand and remove any other streaming keys.</source>
        <translation>在 OpenClaw {version} 上得到这些设置所需的最小片段。可以直接给 openclaw.json 打补丁，也可以手动合并并删去其他流式相关的配置项。</translation>
    </message>
    <message>
        <source>Patch my config…</source>
        <translation>给我的配置打补丁…</translation>
    </message>
    <message>
        <source>Choose the config to patch</source>
        <translation>选择要打补丁的配置</translation>
    </message>
    <message>
        <source>The whole channel</source>
        <translation>整个渠道</translation>
    </message>
    <message>
        <source>Only the marked lines of {file} change. Comments, secrets and other values are hidden here as …, and stay in the file as they are.</source>
        <translation>{file} 中只有标出的行会改动。注释、密钥和其他值在这里显示为 …，在文件中保持原样。</translation>
    </message>
    <message>
        <source>Patch an OpenClaw config</source>
        <translation>给 OpenClaw 配置打补丁</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>改动</translation>
    </message>
    <message>
        <source>Write to the file</source>
        <translation>写入文件</translation>
    </message>
    <message>
        <source>The file already gives these settings.</source>
        <translation>该文件的配置已与这些设置一致。</translation>
    </message>
    <message>
        <source>None in this file</source>
        <translation>文件中没有</translation>
    </message>
    <message>
        <source>Capped by a limit</source>
        <translation>已被限制</translation>
    </message>
    <message>
        <source>The gateway will not start</source>
        <translation>网关将无法启动</translation>
    </message>
    <message>
        <source>Read as a fragment</source>
        <translation>按片段读取</translation>
    </message>
    <message>
        <source>Not predicted</source>
        <translation>不作预测</translation>
    </message>
    <message>
        <source>Disabled</source>
        <translation>已停用</translation>
    </message>
    <message>
        <source>Text before a tool call</source>
        <translation>工具调用前的文字</translation>
    </message>
    <message>
        <source>Changes others too</source>
        <translation>也会影响其他渠道或账号</translation>
    </message>
    <message>
        <source>The model&apos;s speed</source>
        <translation>模型速度</translation>
    </message>
    <message>
        <source>The wait before the model starts. No setting can shorten it.</source>
        <translation>模型开始输出前的等待，任何设置都省不掉。</translation>
    </message>
    <message>
        <source>During a stall, the text so far is sent and the reader then waits.</source>
        <translation>每次卡顿都会让暂存的文字提前发出，也让读者干等。</translation>
    </message>
    <message>
        <source>Left as it is</source>
        <translation>保持原样</translation>
    </message>
    <message>
        <source>Set by the sliders</source>
        <translation>由滑块决定</translation>
    </message>
    <message>
        <source>Move a slider to play the reply at another speed.</source>
        <translation>拖动滑块，即可按另一种速度播放这条回复。</translation>
    </message>
    <message>
        <source>not sent</source>
        <translation>不发送</translation>
    </message>
    <message>
        <source>Your comparison and a short tour, on the whole screen (F5)</source>
        <translation>全屏播放你的对比和一段简短的导览（F5）</translation>
    </message>
    <message>
        <source>Move the sliders to see how a model&apos;s reply reaches a chat app: cut into bubbles, or as one message that grows.</source>
        <translation>拖动滑块，看看模型的回复如何到达聊天软件：切成多个气泡，或者作为一条不断变长的消息。</translation>
    </message>
    <message>
        <source>Filters the replies by a field of your file, such as the language.</source>
        <translation>按你的数据中自带的字段筛选，只显示字段为某个值的回复。</translation>
    </message>
    <message>
        <source>No reply matches. Clear the search, or choose All replies.</source>
        <translation>没有符合条件的回复。请清空搜索，或选择“全部回复”。</translation>
    </message>
    <message>
        <source>Shows only the replies with one kind of finding.</source>
        <translation>只显示诊断出某一类问题的回复。</translation>
    </message>
    <message>
        <source>{kinds} and {count} more</source>
        <translation>{kinds}，另有 {count} 类</translation>
    </message>
    <message>
        <source>The saved secret is forgotten.</source>
        <translation>已清除保存的令牌。</translation>
    </message>
    <message>
        <source>Forget the saved secret</source>
        <translation>清除已保存的令牌</translation>
    </message>
    <message>
        <source>leave empty to use {variable} or the saved secret</source>
        <translation>留空则使用 {variable} 或已保存的令牌</translation>
    </message>
    <message>
        <source>The file has {side}, for {apps}.</source>
        <translation>内容是{side}，适用于 {apps}。</translation>
    </message>
    <message>
        <source>A locked setting is not searched. The channel and the kind of bot always stay as they are.</source>
        <translation>锁定的设置不参与搜索。渠道和机器人类型始终保持不变。</translation>
    </message>
    <message>
        <source>Fewer bubbles mean fewer notifications, but each comes later.</source>
        <translation>气泡越少，提醒越少，但每个都来得更晚。</translation>
    </message>
    <message>
        <source>The longest that the reader may have nothing to read. The reader boundary keeps this short with few bubbles.</source>
        <translation>无内容可读的时间不超过此值。气泡数相同时，reader 的等待最短。</translation>
    </message>
    <message>
        <source>The cost of one reply, at the price under Channel limits.</source>
        <translation>每次回复的费用，按“渠道限制”中的单价计算。</translation>
    </message>
    <message>
        <source>No extra findings</source>
        <translation>诊断出的问题不增加</translation>
    </message>
    <message>
        <source>No more findings than your settings or the defaults give, and nearly as few as the other goals allow.</source>
        <translation>诊断不多于当前设置和默认设置，并接近其他目标所允许的最少值。</translation>
    </message>
    <message>
        <source>Among the settings that meet the goals, the one with the least of this is recommended.</source>
        <translation>在达到目标的设置中，选这一项最短的。</translation>
    </message>
    <message>
        <source>Locked settings</source>
        <translation>锁定设置</translation>
    </message>
    <message>
        <source>Your own values are framed. The other settings stay as they are.</source>
        <translation>其他设置保持不变；带框的是当前设置。</translation>
    </message>
    <message>
        <source>In seconds. Your own values are framed. The other settings stay as they are.</source>
        <translation>单位为秒。其他设置保持不变；带框的是当前设置。</translation>
    </message>
    <message>
        <source>Each dot is a set of settings, and the best lie on the line. Click one to apply it, or Shift+click to compare.</source>
        <translation>连线上是最划算的取舍。单击应用，按住 Shift 单击进行对比。</translation>
    </message>
    <message>
        <source>No results yet. Press Find settings.</source>
        <translation>还没有结果。请点击“查找设置”。</translation>
    </message>
    <message>
        <source>waiting for the lower bound</source>
        <translation>等待达到低界</translation>
    </message>
    <message>
        <source>waiting for the minimum bubble size</source>
        <translation>等待攒到气泡大小下限</translation>
    </message>
    <message>
        <source>only one more message is allowed</source>
        <translation>额度只剩最后一条消息</translation>
    </message>
    <message>
        <source>Set B to the settings that come nearest to this run.</source>
        <translation>把 B 设为最接近这次运行的设置。</translation>
    </message>
    <message>
        <source>A is what the bot sent. B is a simulation, which the sliders change.</source>
        <translation>A 是机器人的实际表现，B 是模拟：拖动滑块，看看换个设置会怎样。</translation>
    </message>
    <message>
        <source>Find similar settings</source>
        <translation>查找相近的设置</translation>
    </message>
    <message>
        <source>Set-up and output…</source>
        <translation>接入与输出…</translation>
    </message>
    <message>
        <source>Scorecard</source>
        <translation>成绩单</translation>
    </message>
    <message>
        <source>This program stands in for the model, and for Telegram, Slack or Discord. User {user} says hello, your bot gets a reply from here, and you see what it sends.</source>
        <translation>本程序同时扮演模型和 Telegram、Slack 或 Discord。用户 {user} 发来问候，你的机器人从这里拿到回复，你就能看到它发出了什么。</translation>
    </message>
    <message>
        <source>The bot gets</source>
        <translation>机器人收到</translation>
    </message>
    <message>
        <source>How the bot is started</source>
        <translation>启动机器人的方式</translation>
    </message>
    <message>
        <source>The trials: hard replies and faults, with a scorecard</source>
        <translation>考验：棘手的回复和故障，附成绩单</translation>
    </message>
    <message>
        <source>Start the bot for me</source>
        <translation>替我启动机器人</translation>
    </message>
    <message>
        <source>I start it myself</source>
        <translation>我自己启动</translation>
    </message>
    <message>
        <source>Test my bot</source>
        <translation>测试我的机器人</translation>
    </message>
    <message>
        <source>It can then reach nothing but this program, not even a database on this computer.</source>
        <translation>这样它只能连到本程序，连本机上的数据库也连不上。</translation>
    </message>
    <message>
        <source>Cut the bot off from the network</source>
        <translation>切断机器人的网络</translation>
    </message>
    <message>
        <source>Start</source>
        <translation>启动</translation>
    </message>
    <message>
        <source>Choose…</source>
        <translation>选择…</translation>
    </message>
    <message>
        <source>The bot&apos;s output</source>
        <translation>机器人的输出</translation>
    </message>
    <message>
        <source>Command</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>In the folder</source>
        <translation>工作目录</translation>
    </message>
    <message>
        <source>Let through</source>
        <translation>放行</translation>
    </message>
    <message>
        <source>None. Name any other hosts that the bot needs.</source>
        <translation>无。如机器人还需访问其他主机，请写在这里。</translation>
    </message>
    <message>
        <source>The command has a quotation mark that is not closed.</source>
        <translation>命令里有一个引号没有闭合。</translation>
    </message>
    <message>
        <source>Type the command that starts your bot.</source>
        <translation>请输入启动机器人的命令。</translation>
    </message>
    <message>
        <source>Library</source>
        <translation>所用的库</translation>
    </message>
    <message>
        <source>Telegram, with /bot</source>
        <translation>Telegram（带 /bot）</translation>
    </message>
    <message>
        <source>Variables, for any bot</source>
        <translation>环境变量（适用于任何机器人）</translation>
    </message>
    <message>
        <source>Show this chat</source>
        <translation>查看这段聊天</translation>
    </message>
    <message>
        <source>Save as a page…</source>
        <translation>保存为网页…</translation>
    </message>
    <message>
        <source>{folder} is not a folder.</source>
        <translation>{folder} 不是文件夹。</translation>
    </message>
    <message>
        <source>cannot start {program}: no such program, or it may not be run</source>
        <translation>无法启动 {program}：没有这个程序，或它不可执行</translation>
    </message>
    <message>
        <source>A bot can be cut off from the network on Linux only.</source>
        <translation>只有在 Linux 上才能切断机器人的网络。</translation>
    </message>
    <message>
        <source>This system gives no network namespace ({cause}), so the bot was not started.</source>
        <translation>本系统无法创建网络命名空间（{cause}），因此没有启动机器人。</translation>
    </message>
    <message>
        <source>cannot start {program}: {cause}</source>
        <translation>无法启动 {program}：{cause}</translation>
    </message>
    <message>
        <source>A bot that ignores the proxy reaches the real service, with any real token in its own config. Give it made-up tokens only.</source>
        <translation>不走代理的机器人会连上真实服务，并用上它自己配置里的真实令牌。请只给它假令牌。</translation>
    </message>
    <message>
        <source>{host} is answered here, so it cannot be let through.</source>
        <translation>{host} 由本程序应答，不能放行。</translation>
    </message>
    <message>
        <source>{host} is not a host name, such as example.com.</source>
        <translation>{host} 不是主机名（例如 example.com）。</translation>
    </message>
    <message>
        <source>The bot calls too often: {count} calls got a 429, and it was told to wait {seconds} s in all. These settings copy that delay, and are not the bot&apos;s own. {verdict}</source>
        <translation>机器人调用太频繁：{count} 次调用收到 429，共被要求等待 {seconds} 秒。这些设置只是重现了限流造成的延迟，并非机器人自己的设置。{verdict}</translation>
    </message>
    <message>
        <source>No settings act like this bot</source>
        <translation>没有哪组设置与这个机器人相似</translation>
    </message>
    <message>
        <source>In nanobot, set channels.telegram.streamEditInterval to 1.0.</source>
        <translation>在 nanobot 中，把 channels.telegram.streamEditInterval 设为 1.0。</translation>
    </message>
    <message>
        <source>In AstrBot, turn provider_settings.streaming_response off.</source>
        <translation>在 AstrBot 中，关闭 provider_settings.streaming_response。</translation>
    </message>
    <message>
        <source>In Hermes, under streaming, set transport to edit, edit_interval to 1.0 and buffer_threshold to 100000.</source>
        <translation>在 Hermes 的 streaming 下，把 transport 设为 edit，edit_interval 设为 1.0，buffer_threshold 设为 100000。</translation>
    </message>
    <message>
        <source>It must connect to the gateway, since interactions are not served.</source>
        <translation>它必须连接 Gateway，这里不支持 Interactions。</translation>
    </message>
    <message>
        <source>{service} refuses {count} of the calls to {method} (“{reason}”). {meaning}</source>
        <translation>{service} 拒绝了对 {method} 的 {count} 次调用（“{reason}”）。{meaning}</translation>
    </message>
    <message>
        <source>its API</source>
        <translation>其 API</translation>
    </message>
    <message>
        <source>It must use Socket Mode, since events over HTTP are not served.</source>
        <translation>它必须使用 Socket Mode，这里不支持 HTTP 事件回调。</translation>
    </message>
    <message>
        <source>It must use long polling, since webhooks are not served.</source>
        <translation>它必须使用长轮询，这里不支持 Webhook。</translation>
    </message>
    <message>
        <source>a refused call needs {keys}</source>
        <translation>被拒绝的调用需要 {keys}</translation>
    </message>
    <message>
        <source>A short reply with no markup</source>
        <translation>不带格式的简短回复</translation>
    </message>
    <message>
        <source>A reply past the size limit</source>
        <translation>超过长度上限的回复</translation>
    </message>
    <message>
        <source>Bold, Chinese bold, code, a table, a sum and an address</source>
        <translation>粗体、中文粗体、代码、表格、算式和网址</translation>
    </message>
    <message>
        <source>Thinking, then an answer</source>
        <translation>先思考，再回答</translation>
    </message>
    <message>
        <source>Thinking in &lt;think&gt; tags, then an answer</source>
        <translation>先在 &lt;think&gt; 标签里思考，再回答</translation>
    </message>
    <message>
        <source>A stream that ends early</source>
        <translation>中途断开的流</translation>
    </message>
    <message>
        <source>One 429 with a wait, on its first message</source>
        <translation>第一条消息遇到一次 429，要求等待</translation>
    </message>
    <message>
        <source>After a 429, wait as long as it says, and then send that message once more.</source>
        <translation>收到 429 后，按要求等待，再把那条消息重发一次。</translation>
    </message>
    <message>
        <source>One 502, on its first message</source>
        <translation>第一条消息遇到一次 502</translation>
    </message>
    <message>
        <source>there is no trial “{name}”, only {known}</source>
        <translation>没有名为“{name}”的考验，只有 {known}</translation>
    </message>
    <message>
        <source>Split a long reply between paragraphs, and send every part once.</source>
        <translation>在段落之间拆分长回复，每一部分只发一次。</translation>
    </message>
    <message>
        <source>Drop the text between the tags, and send what follows them.</source>
        <translation>丢掉标签之间的文字，发送其后的内容。</translation>
    </message>
    <message>
        <source>Catch the stream&apos;s error, and send the text so far or ask again.</source>
        <translation>捕获流的错误，发出已收到的文字，或重新请求。</translation>
    </message>
    <message>
        <source>After a 502, wait a moment, and then send that message once more.</source>
        <translation>收到 502 后，稍等片刻，再把那条消息重发一次。</translation>
    </message>
    <message>
        <source>The connection to the model was lost.</source>
        <translation>与模型的连接断开了。</translation>
    </message>
    <message>
        <source>Send the rest of the text when the stream ends, and retry a refused call.</source>
        <translation>流结束时发出剩余的文字，被拒绝的调用要重试。</translation>
    </message>
    <message>
        <source>Edit or delete the preview in place of sending its text again.</source>
        <translation>请编辑或删除预览，不要把同样的文字再发一遍。</translation>
    </message>
    <message>
        <source>Escape the signs in sums, names and addresses before you convert.</source>
        <translation>转换之前，先转义算式、名称和网址里的符号。</translation>
    </message>
    <message>
        <source>Convert the model&apos;s Markdown to the app&apos;s own formatting.</source>
        <translation>把模型的 Markdown 转换成聊天软件自己的格式。</translation>
    </message>
    <message>
        <source>Send only the answer. Drop reasoning_content and &lt;think&gt; tags.</source>
        <translation>只发送回答。丢掉 reasoning_content 和 &lt;think&gt; 标签。</translation>
    </message>
    <message>
        <source>The services publish only part of their limits, so ours may differ.</source>
        <translation>各服务只公开了部分限制，我们的数值可能与实际不同。</translation>
    </message>
    <message>
        <source>After a 429, send nothing until its wait is over.</source>
        <translation>收到 429 后，等待结束之前不要发送任何消息。</translation>
    </message>
    <message>
        <source>Trials passed: {passed} of {count}.</source>
        <translation>{count} 项考验，通过 {passed} 项。</translation>
    </message>
    <message>
        <source>The call: {method} at {time}, with “{text}”</source>
        <translation>相关调用：{time}时的 {method}，内容为“{text}”</translation>
    </message>
    <message>
        <source>The call: {method} at {time}, with “{text}”, was refused: {reason}</source>
        <translation>相关调用：{time}时的 {method}，内容为“{text}”，被拒绝：{reason}</translation>
    </message>
    <message>
        <source>The bot crashed, with exit code {code}.</source>
        <translation>机器人崩溃了，退出码为 {code}。</translation>
    </message>
    <message>
        <source>The bot made no call with text.</source>
        <translation>机器人没有发出任何带文字的调用。</translation>
    </message>
    <message>
        <source>Waiting for a bot. It must use the proxy, or the addresses of model and chat.</source>
        <translation>正在等待机器人。它需要走代理，或使用这里的模型地址和聊天地址。</translation>
    </message>
    <message>
        <source>{status} It called {method}, which is not served here.</source>
        <translation>{status}它调用了 {method}，这里不支持。</translation>
    </message>
    <message>
        <source>{status} It was not let through to {hosts}.</source>
        <translation>{status}它访问 {hosts} 时未被放行。</translation>
    </message>
    <message>
        <source>The bot has reached {service}, and does not listen for messages yet. {how}</source>
        <translation>机器人已连上 {service}，但还没有开始接收消息。{how}</translation>
    </message>
    <message>
        <source>The bot uses the proxy, but does not seem to trust its certificate. Have it read SSL_CERT_FILE, or give it the chat service&apos;s address.</source>
        <translation>机器人走了代理，但似乎不信任其证书。请让它读取 SSL_CERT_FILE，或直接给它聊天服务的地址。</translation>
    </message>
    <message>
        <source>The bot has reached the model, but no chat service. Check that address.</source>
        <translation>机器人已连上模型，但没有连上任何聊天服务。请检查该地址。</translation>
    </message>
    <message>
        <source>A bot that is cut off from the network needs 127.0.0.1.</source>
        <translation>机器人被切断网络时，地址必须使用 127.0.0.1。</translation>
    </message>
    <message>
        <source>The bot ended with code {code} before it asked the model. See its output.</source>
        <translation>机器人还没请求模型就退出了，退出码为 {code}。请查看它的输出。</translation>
    </message>
    <message>
        <source>A worker process ended unexpectedly. Try again.</source>
        <translation>工作进程意外结束，请重试。</translation>
    </message>
    <message>
        <source>{file}: {key} must be {wanted}</source>
        <translation>{file}：{key} 必须是 {wanted}</translation>
    </message>
    <message>
        <source>{file}: the file is empty</source>
        <translation>{file}：文件为空</translation>
    </message>
    <message>
        <source>{file}: an OpenClaw config must be an object</source>
        <translation>{file}：OpenClaw 配置必须是对象</translation>
    </message>
    <message>
        <source>{file}: longer than the limit of {limit} characters; open a copy with only its agents and channels</source>
        <translation>{file}：超过 {limit} 个字符的上限；请打开只含 agents 和 channels 的副本</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>one of {choices}</source>
        <translation>{choices} 之一</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>true 或 false</translation>
    </message>
    <message>
        <source>a whole number of at least {low}</source>
        <translation>不小于 {low} 的整数</translation>
    </message>
    <message>
        <source>{file}: nested too deeply for a config</source>
        <translation>{file}：嵌套过深，不像配置文件</translation>
    </message>
    <message>
        <source>{source} says {value}</source>
        <translation>{source} 为 {value}</translation>
    </message>
    <message>
        <source>OpenClaw&apos;s default</source>
        <translation>OpenClaw 默认值</translation>
    </message>
    <message>
        <source>{key} is ignored, because block streaming is off. Turn it on and export the settings to get a combination that works.</source>
        <translation>块级流式已关闭，{key} 会被忽略。开启后导出设置，即可得到有效的组合。</translation>
    </message>
    <message>
        <source>{key} is ignored, because {winner} hides all of it. Put its values there.</source>
        <translation>{key} 被 {winner} 整体覆盖，因此会被忽略。请把它的值移到那里。</translation>
    </message>
    <message>
        <source>humanDelay.minMs ({low}) is above maxMs ({high}), so every pause lasts {low} ms. Raise maxMs.</source>
        <translation>humanDelay.minMs（{low}）大于 maxMs（{high}），因此每次都停顿 {low} 毫秒。请调高 maxMs。</translation>
    </message>
    <message>
        <source>{key} ({value}) is capped at the maximum, {cap}. Lower it, or raise the maximum.</source>
        <translation>{key}（{value}）被限制在上限 {cap}。请调低它，或调高上限。</translation>
    </message>
    <message>
        <source>{key} is ignored on WhatsApp. Set it on the channel instead.</source>
        <translation>{key} 在 WhatsApp 上会被忽略。请改在渠道上设置。</translation>
    </message>
    <message>
        <source>{key} is not followed. Open the included file, or paste its streaming keys here.</source>
        <translation>不会读取 {key} 引用的文件。请直接打开该文件，或把其中流式相关的配置项粘贴到这里。</translation>
    </message>
    <message>
        <source>OpenClaw rejects the key {key}. Did you mean {known}?</source>
        <translation>OpenClaw 不接受配置项 {key}。是不是想写 {known}？</translation>
    </message>
    <message>
        <source>OpenClaw rejects the key {key}. Remove it.</source>
        <translation>OpenClaw 不接受配置项 {key}，请删除。</translation>
    </message>
    <message>
        <source>channel none has no OpenClaw config; choose the channel that your bot uses</source>
        <translation>渠道 none 没有对应的 OpenClaw 配置；请选择机器人实际使用的渠道</translation>
    </message>
    <message>
        <source>{file} exists and was left as it is. Save the fragment under a new name, and merge it into your config.</source>
        <translation>{file} 已存在，未作改动。请用新文件名保存片段，再合入你的配置。</translation>
    </message>
    <message>
        <source>OpenClaw has no seed, so its pauses differ each time.</source>
        <translation>OpenClaw 没有随机种子，每次的停顿都不同。</translation>
    </message>
    <message>
        <source>Tool summaries are not a streaming setting in OpenClaw.</source>
        <translation>在 OpenClaw 中，工具摘要不属于流式设置。</translation>
    </message>
    <message>
        <source>Your changes to the channel&apos;s rate limit and abilities do not carry over.</source>
        <translation>你对渠道限流和所支持功能的修改无法沿用。</translation>
    </message>
    <message>
        <source>The switches that you have now lose blocks or text, so the fragment has the combination that works instead.</source>
        <translation>当前的开关组合会丢块或丢字，因此片段改用了有效的组合。</translation>
    </message>
    <message>
        <source>OpenClaw always sends held text before a tool starts.</source>
        <translation>OpenClaw 总会在工具开始前发出暂存的文字。</translation>
    </message>
    <message>
        <source>OpenClaw merges blocks only up to the block maximum, {size}.</source>
        <translation>OpenClaw 合并后的长度不会超过块的高界 {size}。</translation>
    </message>
    <message>
        <source>OpenClaw&apos;s tool summaries are not predicted.</source>
        <translation>不预测 OpenClaw 的工具摘要。</translation>
    </message>
    <message>
        <source>Model API</source>
        <translation>模型 API</translation>
    </message>
    <message>
        <source>How the gateway talks to the model. With openai-completions and anthropic-messages no block leaves before the message ends, and text before a tool call is never sent.</source>
        <translation>网关调用模型的方式。使用 openai-completions 和 anthropic-messages 时，消息结束前不会发出任何块，工具调用前的文字也永远不会发送。</translation>
    </message>
    <message>
        <source>Blocks switched on by</source>
        <translation>块级流式的开启方式</translation>
    </message>
    <message>
        <source>auto: the keys that work on this channel, as the export writes them. channel: streaming.block.enabled, with the preview mode as streaming.mode. agent: blockStreamingDefault alone. The last two can lose blocks or text.</source>
        <translation>auto：使用在此渠道有效的配置项，与导出的一致。channel：使用 streaming.block.enabled，预览模式写入 streaming.mode。agent：只用 blockStreamingDefault。后两种可能丢块或丢字。</translation>
    </message>
    <message>
        <source>Chunk mode</source>
        <translation>分块模式</translation>
    </message>
    <message>
        <source>streaming.chunkMode. newline prefers to cut between paragraphs, but the coalescer joins them again, so it does not give one bubble per paragraph.</source>
        <translation>即 streaming.chunkMode。newline 优先在段落之间切分，但随后又会被合并，所以做不到一段一个气泡。</translation>
    </message>
    <message>
        <source>Text limit</source>
        <translation>文本上限</translation>
    </message>
    <message>
        <source>textChunkLimit: longer messages are split. A lower limit gives more messages, and also caps the block and coalescing sizes.</source>
        <translation>即 textChunkLimit：更长的消息会被拆分。上限越低，消息越多，块和合并的大小也受它限制。</translation>
    </message>
    <message>
        <source>Lines per message</source>
        <translation>每条消息行数</translation>
    </message>
    <message>
        <source>Discord&apos;s maxLinesPerMessage: taller messages are split, even inside code. Raise it to keep code and lists whole.</source>
        <translation>即 Discord 的 maxLinesPerMessage：行数更多的消息会被拆分，代码也不例外。调高可让代码和列表保持完整。</translation>
    </message>
    <message>
        <source>Rich messages</source>
        <translation>富文本消息</translation>
    </message>
    <message>
        <source>Telegram&apos;s richMessages raises the text limit from 4,000 to 32,768 characters.</source>
        <translation>Telegram 的 richMessages 会把文本上限从 4000 提高到 32768 个字符。</translation>
    </message>
    <message>
        <source>OpenClaw uses its own limits for each channel.</source>
        <translation>OpenClaw 对每个渠道使用自己的限制。</translation>
    </message>
    <message>
        <source>With {api} no block leaves before the message ends.</source>
        <translation>使用 {api} 时，消息结束前不会发出任何块。</translation>
    </message>
    <message>
        <source>Only Discord has a cap on lines.</source>
        <translation>只有 Discord 限制行数。</translation>
    </message>
    <message>
        <source>Only Telegram has rich messages.</source>
        <translation>只有 Telegram 支持富文本消息。</translation>
    </message>
    <message>
        <source>Channel none has no limit.</source>
        <translation>渠道 none 没有上限。</translation>
    </message>
    <message>
        <source>Every switch works on this channel.</source>
        <translation>在此渠道上，各种开启方式都有效。</translation>
    </message>
    <message>
        <source>On Telegram, streaming.mode off also turns block streaming off.</source>
        <translation>在 Telegram 上，streaming.mode 为 off 时块级流式也会关闭。</translation>
    </message>
    <message>
        <source>An idle gap of 0 removes the timer, so text is held until the maximum.</source>
        <translation>空闲间隙为 0 会取消计时器，文字要攒到上限才发出。</translation>
    </message>
    <message>
        <source>OpenClaw applies no human delay on WhatsApp.</source>
        <translation>OpenClaw 在 WhatsApp 上不做拟人延迟。</translation>
    </message>
    <message>
        <source>OpenClaw has no preview on WhatsApp.</source>
        <translation>OpenClaw 在 WhatsApp 上没有预览流式。</translation>
    </message>
    <message>
        <source>OpenClaw has no setting for this.</source>
        <translation>OpenClaw 没有对应的设置。</translation>
    </message>
    <message>
        <source>Only the block preview uses this.</source>
        <translation>仅“按块”预览使用此项。</translation>
    </message>
    <message>
        <source>Only custom pacing uses this.</source>
        <translation>仅“自定义”节奏使用此项。</translation>
    </message>
    <message>
        <source>On Slack the block preview only appends.</source>
        <translation>在 Slack 上，“按块”预览只会追加。</translation>
    </message>
    <message>
        <source>On Telegram the block preview uses only the maximum.</source>
        <translation>在 Telegram 上，“按块”预览只使用上限。</translation>
    </message>
    <message>
        <source>This recording names none of OpenClaw&apos;s model APIs, so it is predicted as ollama. Choose your model&apos;s API: with two of the four, no block leaves early.</source>
        <translation>此记录没有注明 OpenClaw 支持的模型 API，因此按 ollama 预测。请选择你的模型所用的 API：四种中有两种不会提前发出块。</translation>
    </message>
    <message>
        <source>Set {channel}.streaming.mode to &quot;{mode}&quot; and {channel}.streaming.block.enabled to true.</source>
        <translation>请把 {channel}.streaming.mode 设为 &quot;{mode}&quot;，并把 {channel}.streaming.block.enabled 设为 true。</translation>
    </message>
    <message>
        <source>text_end has no effect if your model uses openai-completions or anthropic-messages: no block leaves before the message ends. Choose the model API (openclaw.api) to see.</source>
        <translation>如果模型使用 openai-completions 或 anthropic-messages，text_end 不起作用：消息结束前不会发出任何块。选择模型 API（openclaw.api）即可查看。</translation>
    </message>
    <message>
        <source>Without block streaming, text before a tool call does not stay in the chat. To keep it, turn block streaming on and use the ollama or openai-responses API.</source>
        <translation>不开块级流式时，工具调用前的文字不会留在聊天里。要保留，请开启块级流式，并使用 ollama 或 openai-responses API。</translation>
    </message>
    <message>
        <source>Text is lost: in progress mode, which is Telegram&apos;s default, only the last block arrives. {fix}</source>
        <translation>文字会丢失：在 progress 模式（Telegram 的默认值）下，只有最后一个块能送达。{fix}</translation>
    </message>
    <message>
        <source>The text limit of {value} is capped at {cap} on this channel. Lower textChunkLimit or remove it.</source>
        <translation>文本上限 {value} 在此渠道被限制为 {cap}。请调低或删除 textChunkLimit。</translation>
    </message>
    <message>
        <source>text_end has no effect with {api}: no block leaves before the message ends. For early text, use the ollama or openai-responses API, or a preview.</source>
        <translation>使用 {api} 时 text_end 不起作用：消息结束前不会发出任何块。想尽早出字，请使用 ollama 或 openai-responses API，或改用预览流式。</translation>
    </message>
    <message>
        <source>The block maximum of {value} is capped at the text limit, {cap}. Lower it.</source>
        <translation>块的高界 {value} 被限制在文本上限 {cap}，请调低。</translation>
    </message>
    <message>
        <source>The block minimum and maximum are both {size}, so blocks are cut in mid-word. Set a lower minimum.</source>
        <translation>块的低界和高界都是 {size}，因此会从词语中间切开。请调低低界。</translation>
    </message>
    <message>
        <source>OpenClaw applies no human delay on WhatsApp. Turn it off.</source>
        <translation>OpenClaw 在 WhatsApp 上不做拟人延迟，请关闭。</translation>
    </message>
    <message>
        <source>The idle gap of {value} ms is capped at {cap} ms. Lower it.</source>
        <translation>空闲间隙 {value} 毫秒被限制为 {cap} 毫秒，请调低。</translation>
    </message>
    <message>
        <source>On Telegram the block preview ignores its minimum, freezes at {size} characters and sends the rest at the end. Use the partial preview.</source>
        <translation>在 Telegram 上，“按块”预览会忽略下限，到 {size} 个字符就停住，其余内容最后才发。请改用“实时”（partial）预览。</translation>
    </message>
    <message>
        <source>The preview maximum of {value} is capped at the text limit, {cap}. Lower it.</source>
        <translation>预览的上限 {value} 被限制在文本上限 {cap}，请调低。</translation>
    </message>
    <message>
        <source>With {api}, text before a tool call is never sent. To keep it, use the ollama or openai-responses API.</source>
        <translation>使用 {api} 时，工具调用前的文字永远不会发送。要保留，请使用 ollama 或 openai-responses API。</translation>
    </message>
    <message>
        <source>No blocks are sent: on Telegram, streaming.mode off turns them off too. {fix}</source>
        <translation>不会发送任何块：在 Telegram 上，streaming.mode 为 off 时块级流式也会关闭。{fix}</translation>
    </message>
    <message>
        <source>chunkMode newline does not give one bubble per paragraph, because the coalescer joins them again. For that, also set the coalescing maximum to 1.</source>
        <translation>chunkMode newline 做不到一段一个气泡，因为段落随后又会被合并。要做到，还需把合并的上限设为 1。</translation>
    </message>
    <message>
        <source>The natural delay ignores its minimum and maximum. Choose custom.</source>
        <translation>“自然”延迟会忽略所设的最小值和最大值。请选“自定义”。</translation>
    </message>
    <message>
        <source>{key} of {value} is capped at the block maximum, {cap}: merging never makes a larger bubble. Lower it, or raise the block maximum.</source>
        <translation>{key} 的值 {value} 被限制在块的高界 {cap}：合并不会产生更大的气泡。请调低它，或调高块的高界。</translation>
    </message>
    <message>
        <source>An idle gap of 0 does not send at once: it removes the timer, so text waits for the maximum or the end. Use 1 ms instead.</source>
        <translation>空闲间隙为 0 不是立即发送，而是取消计时器，文字要等到上限或回复结束才发出。请改用 1 毫秒。</translation>
    </message>
    <message>
        <source>No blocks are sent: the {mode} preview wins. {fix}</source>
        <translation>不会发送任何块：{mode} 预览优先。{fix}</translation>
    </message>
    <message>
        <source>OpenClaw does not deliver blocks here with streaming.mode {asked}, so this run and its export use {mode}. Do the same in a config that you write by hand.</source>
        <translation>streaming.mode 为 {asked} 时，OpenClaw 在此渠道不发送块，因此本次模拟和导出都改用 {mode}。手写配置时也请这样设置。</translation>
    </message>
    <message>
        <source>{key} must be {wanted}, not {value}</source>
        <translation>{key} 必须是 {wanted}，不能是 {value}</translation>
    </message>
    <message>
        <source>a whole number from {low} to {high}</source>
        <translation>{low} 到 {high} 之间的整数</translation>
    </message>
    <message>
        <source>unknown setting {name}</source>
        <translation>未知的设置 {name}</translation>
    </message>
    <message>
        <source>settings must be a table of keys and values</source>
        <translation>设置必须是键值表</translation>
    </message>
    <message>
        <source>unknown setting {name}; did you mean {key}?</source>
        <translation>未知的设置 {name}；是不是想写 {key}？</translation>
    </message>
    <message>
        <source>{low} ({low_value}) is above {high} ({high_value})</source>
        <translation>{low}（{low_value}）大于 {high}（{high_value}）</translation>
    </message>
    <message>
        <source>{name} is a group of settings, such as {key}</source>
        <translation>{name} 是一组设置，请指定其中一项，如 {key}</translation>
    </message>
    <message>
        <source>at most {count} bubbles</source>
        <translation>最多 {count} 个气泡</translation>
    </message>
    <message>
        <source>first text within {seconds} s</source>
        <translation>首字时间不超过 {seconds} 秒</translation>
    </message>
    <message>
        <source>no split code</source>
        <translation>不切断代码</translation>
    </message>
    <message>
        <source>clean cuts</source>
        <translation>不在句中切分</translation>
    </message>
    <message>
        <source>No setting gives “{goal}”: the lowest found is {lowest}. This is the nearest.</source>
        <translation>没有设置能做到“{goal}”：找到的最低值是 {lowest}。这是最接近的一组。</translation>
    </message>
    <message>
        <source>there is no answer text to tune on</source>
        <translation>没有可用于调优的回答文本</translation>
    </message>
    <message>
        <source>Something went wrong ({error} at {place}). Your recordings and settings are still here; if a setting caused it, undo with Ctrl+Z.</source>
        <translation>出错了（{error}，位于 {place}）。记录和设置都还在；如果是某项设置引起的，可按 Ctrl+Z 撤销。</translation>
    </message>
    <message>
        <source>Let the reply finish, or stop it, before you change the language.</source>
        <translation>请等回复结束或先停止，再切换语言。</translation>
    </message>
    <message>
        <source>Stream a reply from your own model, with its real timing (Ctrl+K)</source>
        <translation>从你自己的模型流式获取回复，保留真实时序（Ctrl+K）</translation>
    </message>
    <message>
        <source>Ask a model…</source>
        <translation>向模型提问…</translation>
    </message>
    <message>
        <source>Saved replies…</source>
        <translation>已保存的回复…</translation>
    </message>
    <message>
        <source>End the reply here and keep its text so far (Ctrl+.)</source>
        <translation>在此结束回复，保留已收到的文字（Ctrl+.）</translation>
    </message>
    <message>
        <source>Follow-up question</source>
        <translation>追问</translation>
    </message>
    <message>
        <source>Send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>End this conversation</source>
        <translation>结束本次对话</translation>
    </message>
    <message>
        <source>Save as…</source>
        <translation>另存为…</translation>
    </message>
    <message>
        <source>Done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>Stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>This reply is only in the window: {cause}</source>
        <translation>这条回复未能保存，只在窗口中：{cause}</translation>
    </message>
    <message>
        <source>Ask a follow-up question</source>
        <translation>继续追问</translation>
    </message>
    <message>
        <source>Replaying…</source>
        <translation>回放中…</translation>
    </message>
    <message>
        <source>Replying…</source>
        <translation>回复中…</translation>
    </message>
    <message>
        <source>Save recording</source>
        <translation>保存记录</translation>
    </message>
    <message>
        <source>Recording (*.jsonl)</source>
        <translation>记录 (*.jsonl)</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Ask a model</source>
        <translation>向模型提问</translation>
    </message>
    <message>
        <source>New</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>Save profile</source>
        <translation>保存配置</translation>
    </message>
    <message>
        <source>Ask</source>
        <translation>提问</translation>
    </message>
    <message>
        <source>Profile</source>
        <translation>模型配置</translation>
    </message>
    <message>
        <source>The model to ask.</source>
        <translation>要提问的模型。</translation>
    </message>
    <message>
        <source>Prompt</source>
        <translation>提示词</translation>
    </message>
    <message>
        <source>Your question. Ctrl+Enter asks.</source>
        <translation>输入问题，按 Ctrl+Enter 提问。</translation>
    </message>
    <message>
        <source>Delete the profile “{name}”?</source>
        <translation>删除模型配置“{name}”？</translation>
    </message>
    <message>
        <source>Start a profile from a provider&apos;s preset</source>
        <translation>从服务商的预设新建模型配置</translation>
    </message>
    <message>
        <source>Save the profile and ask (Ctrl+Enter)</source>
        <translation>保存配置并提问（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>Another server</source>
        <translation>其他服务器</translation>
    </message>
    <message>
        <source>Give the profile a name of its own.</source>
        <translation>请给配置起一个不重复的名称。</translation>
    </message>
    <message>
        <source>Asking the server for its models…</source>
        <translation>正在获取服务器的模型列表…</translation>
    </message>
    <message>
        <source>Saved.</source>
        <translation>已保存。</translation>
    </message>
    <message>
        <source>The server lists no models. Type the name.</source>
        <translation>服务器没有列出任何模型，请直接输入名称。</translation>
    </message>
    <message>
        <source>OpenAI Chat Completions, or compatible</source>
        <translation>OpenAI Chat Completions 或兼容接口</translation>
    </message>
    <message>
        <source>OpenAI Responses</source>
        <translation>OpenAI Responses</translation>
    </message>
    <message>
        <source>Anthropic Messages</source>
        <translation>Anthropic Messages</translation>
    </message>
    <message>
        <source>Gemini</source>
        <translation>Gemini</translation>
    </message>
    <message>
        <source>Ollama</source>
        <translation>Ollama</translation>
    </message>
    <message>
        <source>JeecgBoot typed events</source>
        <translation>JeecgBoot 类型化事件</translation>
    </message>
    <message>
        <source>This is a replay, not a model: whatever you ask, it streams this sample over a local connection. To ask a real model, choose New.</source>
        <translation>这是回放，不是模型：无论问什么，都会通过本地连接流式返回这条示例。要向真实模型提问，请点“新建”。</translation>
    </message>
    <message>
        <source>Pick from the server&apos;s list, or type a name. For Azure, type the deployment.</source>
        <translation>从服务器的列表中选择，或直接输入名称。Azure 请填部署名。</translation>
    </message>
    <message>
        <source>Never written to a file, and sent to this server only.</source>
        <translation>不会写入任何文件，只发送给此服务器。</translation>
    </message>
    <message>
        <source>The environment variable that holds the key, if none is typed.</source>
        <translation>未填写密钥时，从这个环境变量读取。</translation>
    </message>
    <message>
        <source>JSON that is added to each request. A null takes a field out.</source>
        <translation>附加到每个请求的 JSON。值为 null 表示去掉该字段。</translation>
    </message>
    <message>
        <source>Sample</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>The reply that the demo sends.</source>
        <translation>试用时回放的回复。</translation>
    </message>
    <message>
        <source>List models</source>
        <translation>获取模型列表</translation>
    </message>
    <message>
        <source>Keep in the system keyring</source>
        <translation>保存到系统密钥环</translation>
    </message>
    <message>
        <source>API version</source>
        <translation>API 版本</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>What this profile is called in the list.</source>
        <translation>此配置在列表中显示的名称。</translation>
    </message>
    <message>
        <source>API</source>
        <translation>API</translation>
    </message>
    <message>
        <source>What the server speaks.</source>
        <translation>服务器使用的接口协议。</translation>
    </message>
    <message>
        <source>URL</source>
        <translation>URL</translation>
    </message>
    <message>
        <source>A base URL and the full chat URL both work.</source>
        <translation>填基础地址或完整的对话接口地址均可。</translation>
    </message>
    <message>
        <source>Key</source>
        <translation>密钥</translation>
    </message>
    <message>
        <source>Key variable</source>
        <translation>密钥变量</translation>
    </message>
    <message>
        <source>System prompt</source>
        <translation>系统提示词</translation>
    </message>
    <message>
        <source>Sent before each conversation.</source>
        <translation>在每次对话开始前发送。</translation>
    </message>
    <message>
        <source>Extra fields</source>
        <translation>附加字段</translation>
    </message>
    <message>
        <source>Time-out, s</source>
        <translation>超时（秒）</translation>
    </message>
    <message>
        <source>For example {json}</source>
        <translation>例如 {json}</translation>
    </message>
    <message>
        <source>For this run only; local servers need none</source>
        <translation>仅本次运行有效；本地服务器无需填写</translation>
    </message>
    <message>
        <source>None</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Using {variable}</source>
        <translation>正在使用 {variable}</translation>
    </message>
    <message>
        <source>Using the key you gave; type to replace it</source>
        <translation>正在使用你提供的密钥；输入即可替换</translation>
    </message>
    <message>
        <source>The app&apos;s id; empty for the default</source>
        <translation>应用 ID；留空则用默认值</translation>
    </message>
    <message>
        <source>Saved replies</source>
        <translation>已保存的回复</translation>
    </message>
    <message>
        <source>Rename</source>
        <translation>重命名</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Delete “{name}” for good?</source>
        <translation>永久删除“{name}”？</translation>
    </message>
    <message>
        <source>Delete these {count} replies for good?</source>
        <translation>永久删除这 {count} 条回复？</translation>
    </message>
    <message>
        <source>Asked</source>
        <translation>提问时间</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Select several to compare or tune over them all.</source>
        <translation>可多选，以便一起对比或调优。</translation>
    </message>
    <message>
        <source>Nothing yet. Each reply from Ask a model is saved here.</source>
        <translation>还没有内容。“向模型提问”得到的每条回复都会保存在这里。</translation>
    </message>
    <message>
        <source>Saved {file}.</source>
        <translation>已保存“{file}”。</translation>
    </message>
    <message>
        <source>You</source>
        <translation>你</translation>
    </message>
    <message>
        <source>Assistant</source>
        <translation>助手</translation>
    </message>
    <message>
        <source>APP</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>(edited)</source>
        <translation>（已编辑）</translation>
    </message>
    <message>
        <source>Assistant is typing…</source>
        <translation>助手正在输入…</translation>
    </message>
    <message>
        <source>Nothing is sent here with these settings.</source>
        <translation>当前设置下，这里不会发送任何内容。</translation>
    </message>
    <message>
        <source>The preview is off. Choose a preview mode to see one message grow as it is written.</source>
        <translation>预览流式已关闭。选择一种预览模式，即可看到一条消息边写边变长。</translation>
    </message>
    <message>
        <source>The turn ended in an error: {error}</source>
        <translation>本轮因出错而结束：{error}</translation>
    </message>
    <message>
        <source>The model sent no answer text.</source>
        <translation>模型没有返回回答文本。</translation>
    </message>
    <message>
        <source>{method} · {number} of {count}</source>
        <translation>{method} · 第 {number}/{count} 次</translation>
    </message>
    <message>
        <source>{call} · deleted later</source>
        <translation>{call} · 随后删除</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>聊天</translation>
    </message>
    <message>
        <source>Copy bubble</source>
        <translation>复制气泡</translation>
    </message>
    <message>
        <source>Copy link</source>
        <translation>复制链接</translation>
    </message>
    <message>
        <source>Copy all bubbles</source>
        <translation>复制全部气泡</translation>
    </message>
    <message>
        <source>editing</source>
        <translation>编辑中</translation>
    </message>
    <message>
        <source>{time} · {op} #{number} · {count} chars · {text}</source>
        <translation>{time} · {op} #{number} · {count} 字符 · {text}</translation>
    </message>
    <message>
        <source>What went wrong, and which setting would help. Click one to see its bubble.</source>
        <translation>哪里有问题，该调哪项设置。点击一条可查看对应的气泡。</translation>
    </message>
    <message>
        <source>The requests that a bot would make. Click one to see that moment.</source>
        <translation>机器人会发出的请求。点击一条可跳到那一刻。</translation>
    </message>
    <message>
        <source>off</source>
        <translation>关</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token 级流式</translation>
    </message>
    <message>
        <source>live</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>first text</source>
        <translation>首字时间</translation>
    </message>
    <message>
        <source>first token</source>
        <translation>首个 Token</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>Token 速率</translation>
    </message>
    <message>
        <source>longest stall</source>
        <translation>最长卡顿</translation>
    </message>
    <message>
        <source>bubble</source>
        <translation>消息气泡</translation>
    </message>
    <message>
        <source>bubbles</source>
        <translation>消息气泡</translation>
    </message>
    <message>
        <source>{count} /s</source>
        <translation>{count}/秒</translation>
    </message>
    <message>
        <source>edit</source>
        <translation>编辑</translation>
    </message>
    <message>
        <source>finding</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>findings</source>
        <translation>诊断</translation>
    </message>
    <message>
        <source>A against B</source>
        <translation>A 与 B 对比</translation>
    </message>
    <message>
        <source>Swap</source>
        <translation>交换</translation>
    </message>
    <message>
        <source>Copy A to B</source>
        <translation>A 复制到 B</translation>
    </message>
    <message>
        <source>Copy B to A</source>
        <translation>B 复制到 A</translation>
    </message>
    <message>
        <source>Across all {count} recordings</source>
        <translation>统计全部 {count} 条记录</translation>
    </message>
    <message>
        <source>{done} of {count}…</source>
        <translation>{done}/{count}…</translation>
    </message>
    <message>
        <source>A and B are the same</source>
        <translation>A 和 B 完全相同</translation>
    </message>
    <message>
        <source>working…</source>
        <translation>计算中…</translation>
    </message>
    <message>
        <source>so far</source>
        <translation>截至目前</translation>
    </message>
    <message>
        <source>this recording</source>
        <translation>当前记录</translation>
    </message>
    <message>
        <source>Setup</source>
        <translation>基本设置</translation>
    </message>
    <message>
        <source>Coalescing</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Pacing</source>
        <translation>发送节奏</translation>
    </message>
    <message>
        <source>More settings</source>
        <translation>更多设置</translation>
    </message>
    <message>
        <source>Channel limits</source>
        <translation>渠道限制</translation>
    </message>
    <message>
        <source>{file}, line {line}: not valid JSON5 at column {column}; look for a missing comma, quote or bracket</source>
        <translation>{file} 第 {line} 行第 {column} 列：不是有效的 JSON5；请检查是否缺少逗号、引号或括号</translation>
    </message>
    <message>
        <source>{old} is a legacy key and is not read. Use {new}.</source>
        <translation>{old} 是旧版配置项，不会被读取。请改用 {new}。</translation>
    </message>
    <message>
        <source>{file}: {key} has more than the limit of {limit} entries</source>
        <translation>{file}：{key} 的条目超过 {limit} 个的上限</translation>
    </message>
    <message>
        <source>OpenClaw rejects null for {key}. Remove it.</source>
        <translation>OpenClaw 不接受 {key} 的值为 null，请删除。</translation>
    </message>
    <message>
        <source>a single bubble</source>
        <translation>只发一个气泡</translation>
    </message>
    <message>
        <source>{file}: the name must end in one of {endings}</source>
        <translation>{file}：文件名必须以 {endings} 之一结尾</translation>
    </message>
    <message>
        <source>Web page that replays it…</source>
        <translation>可回放的网页…</translation>
    </message>
    <message>
        <source>Web page (*.html)</source>
        <translation>网页 (*.html)</translation>
    </message>
    <message>
        <source>Animated GIF…</source>
        <translation>GIF 动图…</translation>
    </message>
    <message>
        <source>Animated GIF (*.gif)</source>
        <translation>GIF 动图 (*.gif)</translation>
    </message>
    <message>
        <source>Picture with plots…</source>
        <translation>带图表的图片…</translation>
    </message>
    <message>
        <source>Picture (*.png)</source>
        <translation>图片 (*.png)</translation>
    </message>
    <message>
        <source>Table of bubbles…</source>
        <translation>消息气泡表格…</translation>
    </message>
    <message>
        <source>Table (*.csv)</source>
        <translation>表格 (*.csv)</translation>
    </message>
    <message>
        <source>Workspace for a colleague…</source>
        <translation>给同事的工作区…</translation>
    </message>
    <message>
        <source>Workspace (*.json)</source>
        <translation>工作区 (*.json)</translation>
    </message>
    <message>
        <source>Opened the workspace {file}.</source>
        <translation>已打开工作区“{file}”。</translation>
    </message>
    <message>
        <source>Let the reply finish, or stop it, before you export it.</source>
        <translation>请等回复结束或先停止，再导出。</translation>
    </message>
    <message>
        <source>Making {file}…</source>
        <translation>正在生成“{file}”…</translation>
    </message>
    <message>
        <source>No font for Chinese is installed. On Debian or Ubuntu, run this and start again: sudo apt-get install -y fonts-noto-cjk</source>
        <translation>没有安装中文字体。在 Debian 或 Ubuntu 上，请运行以下命令后重新启动：sudo apt-get install -y fonts-noto-cjk</translation>
    </message>
    <message>
        <source>Exchange A and B. Layers, Tune and saving use A.</source>
        <translation>交换 A 和 B。“分层”“调优”和保存都使用 A。</translation>
    </message>
    <message>
        <source>Timing is synthetic in {count} of {total}.</source>
        <translation>{total} 条记录中有 {count} 条的时序是模拟的。</translation>
    </message>
    <message>
        <source>Across all recordings</source>
        <translation>统计全部记录</translation>
    </message>
    <message>
        <source>Make both sides the same, then change one thing.</source>
        <translation>先让两边相同，再只改一项。</translation>
    </message>
    <message>
        <source>Timing is synthetic.</source>
        <translation>时序是模拟的，并非实测。</translation>
    </message>
    <message>
        <source>OpenClaw config (*.json *.json5);;All files (*)</source>
        <translation>OpenClaw 配置 (*.json *.json5);;所有文件 (*)</translation>
    </message>
    <message>
        <source>OpenClaw config and warnings…</source>
        <translation>OpenClaw 配置与警告…</translation>
    </message>
    <message>
        <source>Open an OpenClaw config</source>
        <translation>打开 OpenClaw 配置</translation>
    </message>
    <message>
        <source>Open an OpenClaw config…</source>
        <translation>打开 OpenClaw 配置…</translation>
    </message>
    <message>
        <source>Text is lost</source>
        <translation>文字会丢失</translation>
    </message>
    <message>
        <source>Warnings</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>What OpenClaw {version} makes of {file}. Only its streaming keys were read, and the file is left as it is.</source>
        <translation>OpenClaw {version} 会这样解读“{file}”。只读取了流式相关的配置项，文件不会被改动。</translation>
    </message>
    <message>
        <source>Account</source>
        <translation>账号</translation>
    </message>
    <message>
        <source>Effective values</source>
        <translation>生效值</translation>
    </message>
    <message>
        <source>Use these settings</source>
        <translation>使用这些设置</translation>
    </message>
    <message>
        <source>Setting</source>
        <translation>设置项</translation>
    </message>
    <message>
        <source>Effective value</source>
        <translation>生效值</translation>
    </message>
    <message>
        <source>Decided by</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>OpenClaw config and warnings</source>
        <translation>OpenClaw 配置与警告</translation>
    </message>
    <message>
        <source>Config fragment</source>
        <translation>配置片段</translation>
    </message>
    <message>
        <source>Save as a new file…</source>
        <translation>另存为新文件…</translation>
    </message>
    <message>
        <source>Copy</source>
        <translation>复制</translation>
    </message>
    <message>
        <source>Copied.</source>
        <translation>已复制。</translation>
    </message>
    <message>
        <source>Save the fragment</source>
        <translation>保存配置片段</translation>
    </message>
    <message>
        <source>OpenClaw&apos;s defaults already do this.</source>
        <translation>OpenClaw 的默认值已是如此。</translation>
    </message>
    <message>
        <source>Fix this first</source>
        <translation>请先解决</translation>
    </message>
    <message>
        <source>Blocks are off</source>
        <translation>块级流式未生效</translation>
    </message>
    <message>
        <source>Legacy key</source>
        <translation>旧版配置项</translation>
    </message>
    <message>
        <source>Ignored</source>
        <translation>已忽略</translation>
    </message>
    <message>
        <source>Does not carry over</source>
        <translation>无法沿用</translation>
    </message>
    <message>
        <source>Cannot be used</source>
        <translation>无法使用</translation>
    </message>
    <message>
        <source>The gateway does what these settings say.</source>
        <translation>网关会按这些设置运行。</translation>
    </message>
    <message>
        <source>Not known</source>
        <translation>尚不确定</translation>
    </message>
    <message>
        <source>No warnings</source>
        <translation>没有警告</translation>
    </message>
    <message>
        <source>No effect</source>
        <translation>不起作用</translation>
    </message>
    <message>
        <source>Paragraph</source>
        <translation>段落</translation>
    </message>
    <message>
        <source>Newline</source>
        <translation>换行</translation>
    </message>
    <message>
        <source>Sentence</source>
        <translation>句子</translation>
    </message>
    <message>
        <source>natural</source>
        <translation>自然</translation>
    </message>
    <message>
        <source>custom</source>
        <translation>自定义</translation>
    </message>
    <message>
        <source>partial</source>
        <translation>实时</translation>
    </message>
    <message>
        <source>block</source>
        <translation>按块</translation>
    </message>
    <message>
        <source>progress</source>
        <translation>进度</translation>
    </message>
    <message>
        <source>Bytes</source>
        <translation>字节数</translation>
    </message>
    <message>
        <source>Bucket</source>
        <translation>令牌桶</translation>
    </message>
    <message>
        <source>Window</source>
        <translation>滑动窗口</translation>
    </message>
    <message>
        <source>Editing</source>
        <translation>编辑消息</translation>
    </message>
    <message>
        <source>Streaming</source>
        <translation>流式追加</translation>
    </message>
    <message>
        <source>As recorded</source>
        <translation>与记录一致</translation>
    </message>
    <message>
        <source>auto</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>The chat app sets the size of a message, how often you may call, and whether a message can be edited.</source>
        <translation>聊天软件决定了消息的长度上限、调用频率，以及消息能否编辑。</translation>
    </message>
    <message>
        <source>on</source>
        <translation>开</translation>
    </message>
    <message>
        <source>Sends finished pieces as bubbles: text comes early, in more messages. When off, the preview is delivered, or one final reply.</source>
        <translation>每写完一块就作为消息气泡发出：文字来得早，消息也更多。关闭后改发预览，或只发一条最终回复。</translation>
    </message>
    <message>
        <source>Boundary</source>
        <translation>发送时机</translation>
    </message>
    <message>
        <source>Bounds, chars</source>
        <translation>块长度（字符）</translation>
    </message>
    <message>
        <source>Break at</source>
        <translation>断点偏好</translation>
    </message>
    <message>
        <source>Merges blocks that follow each other closely: fewer bubbles, each a little later.</source>
        <translation>把前后紧挨的块合成一条：气泡更少，每个稍晚一点。</translation>
    </message>
    <message>
        <source>Idle gap, ms</source>
        <translation>空闲间隙（毫秒）</translation>
    </message>
    <message>
        <source>How long to wait for another block. A longer gap merges more, and delays every bubble by as much.</source>
        <translation>等下一个块的时间。间隙越长，合并越多，每个气泡也相应推迟。</translation>
    </message>
    <message>
        <source>Bubble size, chars</source>
        <translation>气泡大小（字符）</translation>
    </message>
    <message>
        <source>Text is held until there is the minimum, which avoids tiny bubbles but delays short lines. The maximum ends a merge.</source>
        <translation>文字攒到下限才发，可避免零碎的气泡，但短句会推迟。到达上限则结束合并。</translation>
    </message>
    <message>
        <source>A random pause before each bubble but the first feels human, and makes the reply end later. natural is 800 to 2,500 ms.</source>
        <translation>从第二个气泡起，每次发送前随机停顿，更像真人，但回复结束得更晚。“自然”为 800 到 2500 毫秒。</translation>
    </message>
    <message>
        <source>Pause, ms</source>
        <translation>停顿（毫秒）</translation>
    </message>
    <message>
        <source>Longer pauses leave time to read, and add up over many bubbles. Moving this chooses custom pacing.</source>
        <translation>停顿越长，阅读越从容，但气泡一多就会累积。拖动此项会切换为“自定义”节奏。</translation>
    </message>
    <message>
        <source>One message that grows. partial shows the latest text, for the most edits; block adds finished pieces; progress shows a status, then the answer.</source>
        <translation>一条不断变长的消息。“实时”（partial）显示最新文字，编辑最频繁；“按块”（block）逐块追加；“进度”（progress）先显示状态，再给出回答。</translation>
    </message>
    <message>
        <source>Edit every, ms</source>
        <translation>编辑间隔（毫秒）</translation>
    </message>
    <message>
        <source>Frequent edits look smoother, and run into the channel&apos;s rate limit sooner.</source>
        <translation>编辑越频繁越流畅，也越早触发渠道限流。</translation>
    </message>
    <message>
        <source>Steps, chars</source>
        <translation>步长（字符）</translation>
    </message>
    <message>
        <source>The pieces that a block preview adds. Small ones come sooner and cost more edits.</source>
        <translation>“按块”预览每次追加的长度。越小出字越快，编辑次数也越多。</translation>
    </message>
    <message>
        <source>Tool summaries</source>
        <translation>工具摘要</translation>
    </message>
    <message>
        <source>A bubble for each finished tool shows that work goes on, and adds messages.</source>
        <translation>每个工具完成后发一个气泡，让读者知道还在处理，但消息会变多。</translation>
    </message>
    <message>
        <source>Merge across tools</source>
        <translation>跨工具合并</translation>
    </message>
    <message>
        <source>Keeps holding text while a tool runs: fewer bubbles, but the reader waits for the tool.</source>
        <translation>工具运行期间继续暂存文字：气泡更少，但读者要等工具跑完。</translation>
    </message>
    <message>
        <source>First preview, chars</source>
        <translation>首次预览（字符）</translation>
    </message>
    <message>
        <source>More text in the first preview makes a better notification, and comes later.</source>
        <translation>首次预览的文字越多，通知越有内容，但来得越晚。</translation>
    </message>
    <message>
        <source>Pacing seed</source>
        <translation>节奏随机种子</translation>
    </message>
    <message>
        <source>Another seed draws other pauses. The same seed always gives the same run.</source>
        <translation>换一个种子，停顿就不同。种子相同，结果总是一样。</translation>
    </message>
    <message>
        <source>Message size</source>
        <translation>消息长度</translation>
    </message>
    <message>
        <source>The longest message; 0 for no limit. A lower one splits more. Leave it empty for the channel&apos;s own.</source>
        <translation>单条消息的最大长度，0 表示不限。越小拆分越多。留空则使用渠道自身的值。</translation>
    </message>
    <message>
        <source>Counted in</source>
        <translation>计数单位</translation>
    </message>
    <message>
        <source>In bytes, a Chinese character counts three times, so less text fits.</source>
        <translation>按字节计算时，一个汉字占三个字节，能放下的文字更少。</translation>
    </message>
    <message>
        <source>A bucket allows a burst and regains one call each period. A window allows that many calls in any period.</source>
        <translation>令牌桶允许连续调用，之后每个周期恢复一次额度。滑动窗口则限制任一周期内的调用总数。</translation>
    </message>
    <message>
        <source>Calls allowed</source>
        <translation>允许调用次数</translation>
    </message>
    <message>
        <source>Sends and edits share this budget. With fewer calls, they wait longer.</source>
        <translation>发送和编辑共用这个额度。次数越少，等得越久。</translation>
    </message>
    <message>
        <source>Rate period, ms</source>
        <translation>限流周期（毫秒）</translation>
    </message>
    <message>
        <source>A longer period makes calls wait longer; 0 for no rate limit.</source>
        <translation>周期越长，调用等得越久；0 表示不限流。</translation>
    </message>
    <message>
        <source>A channel that takes no blocks delivers the preview instead.</source>
        <translation>不支持块级流式的渠道会改发预览。</translation>
    </message>
    <message>
        <source>Edits can mend text already shown; a stream can only add to it; with none there is no preview.</source>
        <translation>“编辑消息”可以修正已显示的文字；“流式追加”只能往后加；“无”则没有预览。</translation>
    </message>
    <message>
        <source>Which side the controls change. With Both, the other differences stay.</source>
        <translation>下面的控件修改哪一边。选“两边”时，其他差异保持不变。</translation>
    </message>
    <message>
        <source>Show or hide settings that are seldom needed.</source>
        <translation>显示或隐藏不常用的设置。</translation>
    </message>
    <message>
        <source>Undo (Ctrl+Z)</source>
        <translation>撤销（Ctrl+Z）</translation>
    </message>
    <message>
        <source>Redo (Ctrl+Shift+Z)</source>
        <translation>重做（Ctrl+Shift+Z）</translation>
    </message>
    <message>
        <source>Edit A</source>
        <translation>编辑 A</translation>
    </message>
    <message>
        <source>Edit B</source>
        <translation>编辑 B</translation>
    </message>
    <message>
        <source>Both</source>
        <translation>两边</translation>
    </message>
    <message>
        <source>Preset</source>
        <translation>预设</translation>
    </message>
    <message>
        <source>A starting point between early text and few messages. A dot means that you have changed it.</source>
        <translation>在“出字早”和“消息少”之间选一个起点。圆点表示你已作修改。</translation>
    </message>
    <message>
        <source>Save as a preset…</source>
        <translation>保存为预设…</translation>
    </message>
    <message>
        <source>Save as a preset</source>
        <translation>保存为预设</translation>
    </message>
    <message>
        <source>Name (one of your own with the same name is replaced)</source>
        <translation>名称（会覆盖你自己的同名预设）</translation>
    </message>
    <message>
        <source>Delete “{name}”</source>
        <translation>删除“{name}”</translation>
    </message>
    <message>
        <source>In effect: {value}</source>
        <translation>当前生效：{value}</translation>
    </message>
    <message>
        <source>No effect now: {why}</source>
        <translation>当前不起作用：{why}</translation>
    </message>
    <message>
        <source>First token, ms</source>
        <translation>首个 Token（毫秒）</translation>
    </message>
    <message>
        <source>Tokens a second</source>
        <translation>每秒 Token 数</translation>
    </message>
    <message>
        <source>A slow model rewards small blocks; with a fast one, pacing is most of the wait.</source>
        <translation>模型慢时，小块更划算；模型快时，等待主要来自发送节奏。</translation>
    </message>
    <message>
        <source>Jitter, %</source>
        <translation>抖动（%）</translation>
    </message>
    <message>
        <source>How unevenly tokens come. More of it makes the idle gap less predictable.</source>
        <translation>Token 到达的不均匀程度。抖动越大，空闲间隙的效果越难预料。</translation>
    </message>
    <message>
        <source>Stalls in 1,000 tokens</source>
        <translation>每千 Token 卡顿次数</translation>
    </message>
    <message>
        <source>Stall, ms</source>
        <translation>卡顿时长（毫秒）</translation>
    </message>
    <message>
        <source>A stall longer than the idle gap ends a merge.</source>
        <translation>卡顿超过空闲间隙，合并就会结束。</translation>
    </message>
    <message>
        <source>Recorded times show what happened. Made-up ones let you try a slower, faster or less steady model.</source>
        <translation>记录的时序反映实际情况。模拟时序可用来尝试更慢、更快或更不稳定的模型。</translation>
    </message>
    <message>
        <source>Timing</source>
        <translation>时序</translation>
    </message>
    <message>
        <source>A live stream keeps its own times until it ends.</source>
        <translation>实时流在结束前保持自己的时序。</translation>
    </message>
    <message>
        <source>There are no stalls.</source>
        <translation>没有卡顿。</translation>
    </message>
    <message>
        <source>Held back by the app&apos;s limit</source>
        <translation>被聊天软件限流了</translation>
    </message>
    <message>
        <source>Present</source>
        <translation>演示</translation>
    </message>
    <message>
        <source>Present this comparison</source>
        <translation>演示当前对比</translation>
    </message>
    <message>
        <source>Add this comparison as a scene</source>
        <translation>把当前对比添加为场景</translation>
    </message>
    <message>
        <source>Include the built-in tour</source>
        <translation>包含内置导览</translation>
    </message>
    <message>
        <source>Scenes</source>
        <translation>场景</translation>
    </message>
    <message>
        <source>Added as the first scene. Press F5 to see it.</source>
        <translation>已添加为第一个场景，按 F5 查看。</translation>
    </message>
    <message>
        <source>Let the reply finish, or stop it, before you present it.</source>
        <translation>请等回复结束或先停止，再演示。</translation>
    </message>
    <message>
        <source>{speed}× speed</source>
        <translation>{speed} 倍速</translation>
    </message>
    <message>
        <source>← Previous</source>
        <translation>← 上一个</translation>
    </message>
    <message>
        <source>→ Next</source>
        <translation>→ 下一个</translation>
    </message>
    <message>
        <source>Space: pause</source>
        <translation>空格：暂停</translation>
    </message>
    <message>
        <source>R: restart</source>
        <translation>R：重播</translation>
    </message>
    <message>
        <source>↓ Slower</source>
        <translation>↓ 减速</translation>
    </message>
    <message>
        <source>↑ Faster</source>
        <translation>↑ 加速</translation>
    </message>
    <message>
        <source>Esc: leave</source>
        <translation>Esc：退出</translation>
    </message>
    <message>
        <source>Space: play</source>
        <translation>空格：播放</translation>
    </message>
    <message>
        <source>Send to a real chat…</source>
        <translation>发送到真实聊天…</translation>
    </message>
    <message>
        <source>Sending to {target}</source>
        <translation>正在发送到 {target}</translation>
    </message>
    <message>
        <source>Send to a real chat</source>
        <translation>发送到真实聊天</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>返回</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Send now</source>
        <translation>立即发送</translation>
    </message>
    <message>
        <source>Plays “{title}” into a chat of your own, with its timing. Nothing is sent until you confirm.</source>
        <translation>把“{title}”按原有节奏发到你自己的聊天里。确认之前不会发送任何内容。</translation>
    </message>
    <message>
        <source>Send to {target}?</source>
        <translation>发送到 {target}？</translation>
    </message>
    <message>
        <source>Messages: {messages} · calls: {calls} · {time} · predicted for the channel {channel}, with {timing}</source>
        <translation>{messages} 条消息 · {calls} 次调用 · {time} · 按渠道 {channel} 预测，使用 {timing}</translation>
    </message>
    <message>
        <source>Settings of side A</source>
        <translation>A 的设置</translation>
    </message>
    <message>
        <source>Settings of side B</source>
        <translation>B 的设置</translation>
    </message>
    <message>
        <source>Sent</source>
        <translation>已发送</translation>
    </message>
    <message>
        <source>The reply may be incomplete</source>
        <translation>回复可能不完整</translation>
    </message>
    <message>
        <source>Sending was stopped.</source>
        <translation>已停止发送。</translation>
    </message>
    <message>
        <source>Wait until the model has finished its reply.</source>
        <translation>请等模型回复完毕。</translation>
    </message>
    <message>
        <source>This reply has no text to send.</source>
        <translation>这条回复没有可发送的文字。</translation>
    </message>
    <message>
        <source>Make a bot with @BotFather and write to it once, so that it may answer.</source>
        <translation>用 @BotFather 创建机器人，并先给它发一条消息，它才能回复你。</translation>
    </message>
    <message>
        <source>The bot must be allowed to send messages in the channel.</source>
        <translation>机器人必须有在该频道发消息的权限。</translation>
    </message>
    <message>
        <source>In a thread, a preview is streamed; elsewhere it is posted and updated. A stream in a channel also needs the reader&apos;s ids.</source>
        <translation>在消息列中，预览以流式追加；在其他位置则先发送再更新。在频道中流式发送还需要读者的 ID。</translation>
    </message>
    <message>
        <source>WhatsApp cannot edit, so it gets whole messages. The reader must have written to the sender in the last 24 hours.</source>
        <translation>WhatsApp 不能编辑消息，因此只发送完整消息。读者须在过去 24 小时内给发送方发过消息。</translation>
    </message>
    <message>
        <source>Keep it in the system keyring</source>
        <translation>保存到系统密钥环</translation>
    </message>
    <message>
        <source>Service</source>
        <translation>服务</translation>
    </message>
    <message>
        <source>Base URL</source>
        <translation>接口地址</translation>
    </message>
    <message>
        <source>optional, such as {example}</source>
        <translation>选填，如 {example}</translation>
    </message>
    <message>
        <source>For a proxy, a self-hosted API or an emulator. The secret is sent there.</source>
        <translation>用于代理、自建 API 或模拟器。令牌会发送到该地址。</translation>
    </message>
    <message>
        <source>that of the webhook</source>
        <translation>与 Webhook 相同</translation>
    </message>
    <message>
        <source>Actual against predicted times</source>
        <translation>实际时间与预测时间</translation>
    </message>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>Predicted</source>
        <translation>预测</translation>
    </message>
    <message>
        <source>Actual</source>
        <translation>实际</translation>
    </message>
    <message>
        <source>Late by</source>
        <translation>滞后</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Settings (*.toml);;All files (*)</source>
        <translation>设置 (*.toml);;所有文件 (*)</translation>
    </message>
    <message>
        <source>Open settings</source>
        <translation>打开设置</translation>
    </message>
    <message>
        <source>Settings (*.toml)</source>
        <translation>设置 (*.toml)</translation>
    </message>
    <message>
        <source>The settings are now those of {file}.</source>
        <translation>已改用“{file}”的设置。</translation>
    </message>
    <message>
        <source>There is no text or file to open. Copy a reply first.</source>
        <translation>没有可打开的文本或文件。请先复制一条回复。</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Paste a reply or a stream</source>
        <translation>粘贴回复或流</translation>
    </message>
    <message>
        <source>Save recording as…</source>
        <translation>记录另存为…</translation>
    </message>
    <message>
        <source>Close the samples</source>
        <translation>关闭全部示例</translation>
    </message>
    <message>
        <source>Close recording</source>
        <translation>关闭记录</translation>
    </message>
    <message>
        <source>Next recording</source>
        <translation>下一条记录</translation>
    </message>
    <message>
        <source>Previous recording</source>
        <translation>上一条记录</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>Open settings…</source>
        <translation>打开设置…</translation>
    </message>
    <message>
        <source>Save settings as…</source>
        <translation>设置另存为…</translation>
    </message>
    <message>
        <source>Back to the defaults</source>
        <translation>恢复默认设置</translation>
    </message>
    <message>
        <source>System theme</source>
        <translation>跟随系统主题</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>About</source>
        <translation>关于</translation>
    </message>
    <message>
        <source>System language</source>
        <translation>跟随系统语言</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Play or pause</source>
        <translation>播放或暂停</translation>
    </message>
    <message>
        <source>Play from the start</source>
        <translation>从头播放</translation>
    </message>
    <message>
        <source>Next bubble</source>
        <translation>下一个气泡</translation>
    </message>
    <message>
        <source>Previous bubble</source>
        <translation>上一个气泡</translation>
    </message>
    <message>
        <source>Close (Esc)</source>
        <translation>关闭（Esc）</translation>
    </message>
    <message>
        <source>{duration} · {count} tokens</source>
        <translation>{duration} · {count} 个 Token</translation>
    </message>
    <message>
        <source>Untitled</source>
        <translation>未命名</translation>
    </message>
    <message>
        <source>Open a recording, a saved stream, any text, or settings. You can also drop or paste one.</source>
        <translation>打开记录、保存的流、任意文本或设置。也可以直接拖入或粘贴。</translation>
    </message>
    <message>
        <source>Recording</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>Mode</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Menu (F10)</source>
        <translation>菜单（F10）</translation>
    </message>
    <message>
        <source>The reply on show (Ctrl+PgUp, Ctrl+PgDown)</source>
        <translation>当前显示的回复（Ctrl+PgUp、Ctrl+PgDown）</translation>
    </message>
    <message>
        <source>{title} ({name})</source>
        <translation>{title}（{name}）</translation>
    </message>
    <message>
        <source>text in quotes</source>
        <translation>带引号的文本</translation>
    </message>
    <message>
        <source>a list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>a colour such as &quot;#2e6cec&quot;</source>
        <translation>形如 &quot;#2e6cec&quot; 的颜色</translation>
    </message>
    <message>
        <source>a table of keys</source>
        <translation>由键值组成的表</translation>
    </message>
    <message>
        <source>unknown key {key}</source>
        <translation>未知的键 {key}</translation>
    </message>
    <message>
        <source>{key} is missing</source>
        <translation>缺少 {key}</translation>
    </message>
    <message>
        <source>{old} is a legacy key, read here as {new}. The gateway may refuse to start until you rename it or run openclaw doctor --fix.</source>
        <translation>{old} 是旧版配置项，这里按 {new} 读取。在改名或运行 openclaw doctor --fix 之前，网关可能拒绝启动。</translation>
    </message>
    <message>
        <source>text of at most {count} characters</source>
        <translation>不超过 {count} 个字符的文本</translation>
    </message>
    <message>
        <source>a number from {low} to {high}</source>
        <translation>{low} 到 {high} 之间的数</translation>
    </message>
    <message>
        <source>Look in:</source>
        <translation>位置：</translation>
    </message>
    <message>
        <source>Files of type:</source>
        <translation>文件类型：</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格</translation>
    </message>
    <message>
        <source>Click to seek, scroll to zoom, double-click to fit</source>
        <translation>单击定位，滚动缩放，双击复位</translation>
    </message>
    <message>
        <source>Timeline</source>
        <translation>时间线</translation>
    </message>
    <message>
        <source>{lane}: latency {latency}, bubbles: {count}</source>
        <translation>{lane}：延迟 {latency}，{count} 个气泡</translation>
    </message>
    <message>
        <source>of {seconds} s</source>
        <translation>/ {seconds} 秒</translation>
    </message>
    <message>
        <source>Play from the start (R)</source>
        <translation>从头播放（R）</translation>
    </message>
    <message>
        <source>Previous bubble (,)</source>
        <translation>上一个气泡（,）</translation>
    </message>
    <message>
        <source>Next bubble (.)</source>
        <translation>下一个气泡（.）</translation>
    </message>
    <message>
        <source>Playhead</source>
        <translation>播放位置</translation>
    </message>
    <message>
        <source>Play or pause (Space)</source>
        <translation>播放或暂停（空格）</translation>
    </message>
    <message>
        <source>How fast the reply is played. The figures stay the same.</source>
        <translation>回复的播放速度，不影响各项指标。</translation>
    </message>
    <message>
        <source>The moment that every pane shows.</source>
        <translation>所有窗格共同显示的时刻。</translation>
    </message>
    <message>
        <source>Thinking · {count} tokens · {time}</source>
        <translation>思考 · {count} 个 Token · {time}</translation>
    </message>
    <message>
        <source>Tool · {name} · {time}</source>
        <translation>工具 · {name} · {time}</translation>
    </message>
    <message>
        <source>Thinking · 1 token · {time}</source>
        <translation>思考 · 1 个 Token · {time}</translation>
    </message>
    <message>
        <source>Token {number} arrived at {seconds} s, after a gap of {gap} ms</source>
        <translation>第 {number} 个 Token 在 {seconds} 秒到达，距上一个 {gap} 毫秒</translation>
    </message>
    <message>
        <source>Click to open or fold. By keyboard: Left and Right, then Enter.</source>
        <translation>点击可展开或折叠。键盘操作：左右方向键选择，再按 Enter。</translation>
    </message>
    <message>
        <source>A block ended here ({cut}) and was merged into #{number}.</source>
        <translation>一个块在此结束（{cut}），并已合并到 #{number}。</translation>
    </message>
    <message>
        <source>Not from the model: added to close the code that it left open.</source>
        <translation>并非模型输出：代码围栏保护为未闭合的代码补上了结尾。</translation>
    </message>
    <message>
        <source>Tune</source>
        <translation>调优</translation>
    </message>
    <message>
        <source>nearest</source>
        <translation>最接近</translation>
    </message>
    <message>
        <source>best</source>
        <translation>最佳</translation>
    </message>
    <message>
        <source>now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>The search runs in other processes. Cancelling keeps the results so far.</source>
        <translation>搜索在后台进程中运行。取消后会保留已有结果。</translation>
    </message>
    <message>
        <source>Settings that suit many replies are more likely to suit the next.</source>
        <translation>适合多条回复的设置，更可能也适合下一条。</translation>
    </message>
    <message>
        <source>What do you want?</source>
        <translation>你的目标</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>This one</source>
        <translation>仅当前</translation>
    </message>
    <message>
        <source>Recordings</source>
        <translation>记录</translation>
    </message>
    <message>
        <source>No split code</source>
        <translation>不切断代码</translation>
    </message>
    <message>
        <source>Code stays in one bubble, and the reader waits for it.</source>
        <translation>代码留在同一个气泡里，读者要等它写完。</translation>
    </message>
    <message>
        <source>Clean cuts only</source>
        <translation>不在句中切分</translation>
    </message>
    <message>
        <source>No cut in a sentence, a table or markup, or after a heading.</source>
        <translation>不在句子、表格或格式标记中间切分，也不在标题后切分。</translation>
    </message>
    <message>
        <source>Only the recording on show: quick, but it proves little.</source>
        <translation>只用当前显示的记录：速度快，但说明不了太多。</translation>
    </message>
    <message>
        <source>Find settings</source>
        <translation>开始搜索</translation>
    </message>
    <message>
        <source>{count} settings tried so far</source>
        <translation>已尝试 {count} 组设置…</translation>
    </message>
    <message>
        <source>Choose at least one recording.</source>
        <translation>请至少选择一条记录。</translation>
    </message>
    <message>
        <source>Cancelled after {count} settings</source>
        <translation>已取消，共尝试 {count} 组设置</translation>
    </message>
    <message>
        <source>{count} settings tried</source>
        <translation>共尝试 {count} 组设置</translation>
    </message>
    <message>
        <source>Heat map</source>
        <translation>热力图</translation>
    </message>
    <message>
        <source>The figure in each cell. Less is better.</source>
        <translation>每个格子显示的指标，越小越好。</translation>
    </message>
    <message>
        <source>across</source>
        <translation>横轴</translation>
    </message>
    <message>
        <source>The setting that changes from left to right</source>
        <translation>从左到右变化的设置</translation>
    </message>
    <message>
        <source>up</source>
        <translation>纵轴</translation>
    </message>
    <message>
        <source>The setting that changes from bottom to top</source>
        <translation>从下到上变化的设置</translation>
    </message>
    <message>
        <source>cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>out of date</source>
        <translation>已过时</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>搜索中…</translation>
    </message>
    <message>
        <source>Split code</source>
        <translation>代码被切断</translation>
    </message>
    <message>
        <source>Bad cuts</source>
        <translation>不当切分</translation>
    </message>
    <message>
        <source>{name}: {value}</source>
        <translation>{name}：{value}</translation>
    </message>
    <message>
        <source>Mean over the chosen recordings: {count}, of which {synthetic} with synthetic timing.</source>
        <translation>所选 {count} 条记录的平均值，其中 {synthetic} 条为模拟时序。</translation>
    </message>
    <message>
        <source>Apply</source>
        <translation>应用</translation>
    </message>
    <message>
        <source>Chosen</source>
        <translation>所选</translation>
    </message>
    <message>
        <source>These settings miss “{goal}”.</source>
        <translation>这组设置做不到“{goal}”。</translation>
    </message>
    <message>
        <source>Find settings again to bring the results up to date.</source>
        <translation>请重新搜索以更新结果。</translation>
    </message>
    <message>
        <source>The search was cancelled, so there may be better settings.</source>
        <translation>搜索已取消，可能还有更好的设置。</translation>
    </message>
    <message>
        <source>Ranked for the new goals. Searching again may find better settings.</source>
        <translation>已按新目标排序。重新搜索可能找到更好的设置。</translation>
    </message>
    <message>
        <source>See them beside yours in Compare.</source>
        <translation>在“对比”中与你的设置并排查看。</translation>
    </message>
    <message>
        <source>Applied</source>
        <translation>已应用</translation>
    </message>
    <message>
        <source>Set goals, then find settings.</source>
        <translation>先设定目标，再开始搜索。</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>misses a goal</source>
        <translation>有目标未满足</translation>
    </message>
    <message>
        <source>meets the goals</source>
        <translation>满足目标</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Help</source>
        <translation>帮助</translation>
    </message>
    <message>
        <source>Layers</source>
        <translation>分层</translation>
    </message>
    <message>
        <source>Compare</source>
        <translation>对比</translation>
    </message>
    <message>
        <source>paragraph break</source>
        <translation>段落结束</translation>
    </message>
    <message>
        <source>it is not clear which column holds the replies</source>
        <translation>无法确定哪一列是回复</translation>
    </message>
    <message>
        <source>line break</source>
        <translation>换行</translation>
    </message>
    <message>
        <source>sentence end</source>
        <translation>句末</translation>
    </message>
    <message>
        <source>cut between words</source>
        <translation>词间切分</translation>
    </message>
    <message>
        <source>hard cut</source>
        <translation>硬切分</translation>
    </message>
    <message>
        <source>cut between code lines</source>
        <translation>代码行间切分</translation>
    </message>
    <message>
        <source>cut between table rows</source>
        <translation>表格行间切分</translation>
    </message>
    <message>
        <source>end of the text</source>
        <translation>文本结束</translation>
    </message>
    <message>
        <source>end of the message</source>
        <translation>消息结束</translation>
    </message>
    <message>
        <source>final reply</source>
        <translation>最终回复</translation>
    </message>
    <message>
        <source>live preview</source>
        <translation>实时预览</translation>
    </message>
    <message>
        <source>tool summary</source>
        <translation>工具摘要</translation>
    </message>
    <message>
        <source>It was cut at a paragraph break.</source>
        <translation>在段落结束处切分。</translation>
    </message>
    <message>
        <source>It was cut at a line break.</source>
        <translation>在换行处切分。</translation>
    </message>
    <message>
        <source>It was cut at the end of a sentence.</source>
        <translation>在句末切分。</translation>
    </message>
    <message>
        <source>The code was too long for one bubble, so it was cut between lines.</source>
        <translation>代码太长，一个气泡放不下，因此在行间切分。</translation>
    </message>
    <message>
        <source>The table was too long for one bubble, so it was cut between rows.</source>
        <translation>表格太长，一个气泡放不下，因此在行间切分。</translation>
    </message>
    <message>
        <source>It ends where the model&apos;s text ended.</source>
        <translation>模型的这段文本到此结束。</translation>
    </message>
    <message>
        <source>It ends where the model&apos;s message ended.</source>
        <translation>模型的这条消息到此结束。</translation>
    </message>
    <message>
        <source>It is the final reply, held until the turn was over.</source>
        <translation>这是最终回复，等本轮结束后才发出。</translation>
    </message>
    <message>
        <source>It was sent early, then grew in place.</source>
        <translation>先提早发出，再在原处不断更新。</translation>
    </message>
    <message>
        <source>It reports a finished tool.</source>
        <translation>它报告一个工具已完成。</translation>
    </message>
    <message>
        <source>code kept whole</source>
        <translation>代码围栏保护</translation>
    </message>
    <message>
        <source>table kept whole</source>
        <translation>表格保持完整</translation>
    </message>
    <message>
        <source>formula kept whole</source>
        <translation>公式保持完整</translation>
    </message>
    <message>
        <source>link kept whole</source>
        <translation>链接保持完整</translation>
    </message>
    <message>
        <source>address kept whole</source>
        <translation>网址保持完整</translation>
    </message>
    <message>
        <source>inline code kept whole</source>
        <translation>行内代码保持完整</translation>
    </message>
    <message>
        <source>emphasis kept whole</source>
        <translation>强调保持完整</translation>
    </message>
    <message>
        <source>brackets kept whole</source>
        <translation>括号保持完整</translation>
    </message>
    <message>
        <source>heading kept with its text</source>
        <translation>标题紧跟正文</translation>
    </message>
    <message>
        <source>list marker kept with its item</source>
        <translation>列表符号紧跟条目</translation>
    </message>
    <message>
        <source>Sent when no block had come for the idle gap.</source>
        <translation>空闲间隙内没有新的块，于是发出。</translation>
    </message>
    <message>
        <source>Sent because the bubble could hold no more.</source>
        <translation>气泡已装满，于是发出。</translation>
    </message>
    <message>
        <source>Sent because a tool was starting.</source>
        <translation>工具即将开始，于是发出。</translation>
    </message>
    <message>
        <source>Sent because the reply was over.</source>
        <translation>回复已结束，于是发出。</translation>
    </message>
    <message>
        <source>send</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>append</source>
        <translation>追加</translation>
    </message>
    <message>
        <source>stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>{minutes} min {seconds} s</source>
        <translation>{minutes} 分 {seconds} 秒</translation>
    </message>
    <message>
        <source>#{number} · {chars} chars · {cut}</source>
        <translation>#{number} · {chars} 字符 · {cut}</translation>
    </message>
    <message>
        <source>{ms} ms</source>
        <translation>{ms} 毫秒</translation>
    </message>
    <message>
        <source>{time} {wait}</source>
        <translation>{wait} {time}</translation>
    </message>
    <message>
        <source>It waited for nothing.</source>
        <translation>没有任何等待。</translation>
    </message>
    <message>
        <source>{cause}, {kept}</source>
        <translation>{cause}，{kept}</translation>
    </message>
    <message>
        <source>Going on would have passed the maximum.</source>
        <translation>再往后就会超过上限。</translation>
    </message>
    <message>
        <source>The cut moved: {kept}.</source>
        <translation>切分点有所移动：{kept}。</translation>
    </message>
    <message>
        <source>{count} blocks were merged into it.</source>
        <translation>由 {count} 个块合并而成。</translation>
    </message>
    <message>
        <source>markup kept whole</source>
        <translation>格式标记保持完整</translation>
    </message>
    <message>
        <source>As Markdown, for a pull request or a team chat.</source>
        <translation>复制为 Markdown，可贴到 PR 或团队群聊。</translation>
    </message>
    <message>
        <source>One reply proves little. This shows the mean over all open recordings, with the lowest and the highest. Click either to see that reply. The samples are left out once you have opened your own.</source>
        <translation>单条回复说明不了什么。这里显示所有已打开记录的平均值及最低、最高值，点击即可查看对应的回复。打开自己的记录后，示例不再计入。</translation>
    </message>
    <message>
        <source>Copy summary</source>
        <translation>复制摘要</translation>
    </message>
    <message>
        <source>The summary is on the clipboard, as Markdown.</source>
        <translation>摘要已以 Markdown 格式复制到剪贴板。</translation>
    </message>
    <message>
        <source>Review</source>
        <translation>审查</translation>
    </message>
    <message>
        <source>median {value}</source>
        <translation>中位数 {value}</translation>
    </message>
    <message>
        <source>All replies</source>
        <translation>全部回复</translation>
    </message>
    <message>
        <source>Against B</source>
        <translation>与 B 对比</translation>
    </message>
    <message>
        <source>Show only</source>
        <translation>筛选</translation>
    </message>
    <message>
        <source>With findings</source>
        <translation>诊断出问题的</translation>
    </message>
    <message>
        <source>Without findings</source>
        <translation>未诊断出问题的</translation>
    </message>
    <message>
        <source>Search questions and answers</source>
        <translation>搜索提问和回答</translation>
    </message>
    <message>
        <source>Open or drop a folder or an export of your own replies.</source>
        <translation>请打开或拖入存有你自己回复的文件夹或导出文件。</translation>
    </message>
    <message>
        <source>samples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Worse</source>
        <translation>变差</translation>
    </message>
    <message>
        <source>Better</source>
        <translation>变好</translation>
    </message>
    <message>
        <source>Mixed</source>
        <translation>有得有失</translation>
    </message>
    <message>
        <source>Same</source>
        <translation>不变</translation>
    </message>
    <message>
        <source>Reply</source>
        <translation>回复</translation>
    </message>
    <message>
        <source>Under B</source>
        <translation>改用 B</translation>
    </message>
    <message>
        <source>Skipped {count} files: {names}. The first: {cause}</source>
        <translation>已跳过 {count} 个文件：{names}。第一个的原因：{cause}</translation>
    </message>
    <message>
        <source>Open a folder</source>
        <translation>打开文件夹</translation>
    </message>
    <message>
        <source>Skipped {cause}</source>
        <translation>已跳过 {cause}</translation>
    </message>
    <message>
        <source>Where are the replies?</source>
        <translation>回复在哪里？</translation>
    </message>
    <message>
        <source>Open as plain text</source>
        <translation>按纯文本打开</translation>
    </message>
    <message>
        <source>Calls wait {seconds} s in all for the channel&apos;s rate limit.</source>
        <translation>调用因渠道限流共等待了 {seconds} 秒。</translation>
    </message>
    <message>
        <source>{fact} Try a higher {key}.</source>
        <translation>{fact}可尝试调高 {key}。</translation>
    </message>
    <message>
        <source>Bubble {number} {what}.</source>
        <translation>第 {number} 个气泡{what}。</translation>
    </message>
    <message>
        <source>{what} Have the bot cut between paragraphs or sentences.</source>
        <translation>{what}请让机器人在段落或句子之间切分。</translation>
    </message>
    <message>
        <source>{what} The message is at the channel&apos;s limit.</source>
        <translation>{what}消息已达到渠道的长度上限。</translation>
    </message>
    <message>
        <source>{what} That is too long for one message on this channel.</source>
        <translation>{what}它太长，这个渠道的一条消息放不下。</translation>
    </message>
    <message>
        <source>{fact} Keeping it whole takes a block.max_chars of at least {size}.</source>
        <translation>{fact}要保持完整，block.max_chars 至少需要 {size}。</translation>
    </message>
    <message>
        <source>Bubble {number} has only {size} characters.</source>
        <translation>第 {number} 个气泡只有 {size} 个字符。</translation>
    </message>
    <message>
        <source>Bubble {number} runs out of its {count} edits and stands still for {seconds} s.</source>
        <translation>第 {number} 个气泡用完了 {count} 次编辑，停滞了 {seconds} 秒。</translation>
    </message>
    <message>
        <source>Bubble {number} starts in indented text, which then shows as code.</source>
        <translation>第 {number} 个气泡从缩进文字开始，因而显示成了代码。</translation>
    </message>
    <message>
        <source>Bubbles: {a} as sent, and {b} with the settings of B.</source>
        <translation>气泡数：实际发送 {a} 个，按 B 的设置为 {b} 个。</translation>
    </message>
    <message>
        <source>Bubble {number} leaves within a second of the one before, and this app may deliver them in another order. Turn pacing on.</source>
        <translation>第 {number} 个气泡与上一个相隔不到一秒，在此聊天软件上可能乱序送达。请开启发送节奏。</translation>
    </message>
    <message>
        <source>{size} characters of the answer never reach the chat: “{quote}”</source>
        <translation>回答中有 {size} 个字符始终没有发到聊天里：“{quote}”</translation>
    </message>
    <message>
        <source>{fact} Check preview.mode, block.enabled and the model API.</source>
        <translation>{fact}请检查 preview.mode、block.enabled 和模型 API。</translation>
    </message>
    <message>
        <source>Bubble {number} shows markup as text: {example}</source>
        <translation>第 {number} 个气泡把格式标记显示成了文字：{example}</translation>
    </message>
    <message>
        <source>Bubble {number} shows the model&apos;s thinking, a tool call or a control mark.</source>
        <translation>第 {number} 个气泡露出了模型的思考、工具调用或控制标记。</translation>
    </message>
    <message>
        <source>Text changed</source>
        <translation>文字被改动</translation>
    </message>
    <message>
        <source>Raw markup</source>
        <translation>格式标记外露</translation>
    </message>
    <message>
        <source>Table too wide</source>
        <translation>表格过宽</translation>
    </message>
    <message>
        <source>May arrive out of order</source>
        <translation>可能乱序送达</translation>
    </message>
    <message>
        <source>Both sides come out the same. {reason}</source>
        <translation>两边的效果一样。{reason}</translation>
    </message>
    <message>
        <source>What differs changes nothing in this reply.</source>
        <translation>两边的设置差异对这条回复没有影响。</translation>
    </message>
    <message>
        <source>The bot does just what the simulation predicts.</source>
        <translation>机器人的表现与模拟的完全一致。</translation>
    </message>
    <message>
        <source>Both send finished bubbles, and what differs is about live updates.</source>
        <translation>两边发的都是写好的气泡，而设置差异只影响实时更新。</translation>
    </message>
    <message>
        <source>What differs is about tools, and this reply uses none.</source>
        <translation>设置差异只与工具有关，而这条回复没有用到工具。</translation>
    </message>
    <message>
        <source>This reply stays within the limits of both.</source>
        <translation>这条回复没有触及任何一边的限制。</translation>
    </message>
    <message>
        <source>There is only one bubble, so no pause is made.</source>
        <translation>只有一个气泡，用不上停顿。</translation>
    </message>
    <message>
        <source>The reply is too short to be sent in parts.</source>
        <translation>回复太短，不会分条发送。</translation>
    </message>
    <message>
        <source>No two parts of this reply are gathered into one bubble.</source>
        <translation>这条回复的各段都没有被合并。</translation>
    </message>
    <message>
        <source>The parts follow so closely that they are gathered into the same bubbles.</source>
        <translation>各段挨得太近，最后合并成了同样的气泡。</translation>
    </message>
    <message>
        <source>Both cut this reply at the same places.</source>
        <translation>两边切分这条回复的位置恰好相同。</translation>
    </message>
    <message>
        <source>Their times differ by less than a tenth of a second.</source>
        <translation>时间相差不到 0.1 秒。</translation>
    </message>
    <message>
        <source>Set up like this, OpenClaw does not send a reply in parts.</source>
        <translation>在这种配置下，OpenClaw 不会分条发送。</translation>
    </message>
    <message>
        <source>Both keep updating one message, and what differs is about bubbles.</source>
        <translation>两边都在不断更新同一条消息，而设置差异只影响分条发送。</translation>
    </message>
    <message>
        <source>With this kind of model, OpenClaw sends nothing before the reply ends.</source>
        <translation>使用这类模型接口时，OpenClaw 要等回复写完才发送。</translation>
    </message>
    <message>
        <source>They have the same settings.</source>
        <translation>两边的设置完全相同。</translation>
    </message>
    <message>
        <source>Sent as it is written</source>
        <translation>边写边发</translation>
    </message>
    <message>
        <source>Sent as it is read</source>
        <translation>边读边发</translation>
    </message>
    <message>
        <source>Sent when finished</source>
        <translation>写完再发</translation>
    </message>
    <message>
        <source>Grows in steps</source>
        <translation>逐段追加</translation>
    </message>
    <message>
        <source>Status, then answer</source>
        <translation>先报进度，再回答</translation>
    </message>
    <message>
        <source>Smaller bubbles</source>
        <translation>气泡较短</translation>
    </message>
    <message>
        <source>Larger bubbles</source>
        <translation>气泡较长</translation>
    </message>
    <message>
        <source>Shorter pauses</source>
        <translation>停顿较短</translation>
    </message>
    <message>
        <source>Longer pauses</source>
        <translation>停顿较长</translation>
    </message>
    <message>
        <source>Fewer edits</source>
        <translation>编辑较少</translation>
    </message>
    <message>
        <source>More edits</source>
        <translation>编辑较多</translation>
    </message>
    <message>
        <source>Smaller steps</source>
        <translation>每次追加较少</translation>
    </message>
    <message>
        <source>Larger steps</source>
        <translation>每次追加较多</translation>
    </message>
    <message>
        <source>Starts sooner</source>
        <translation>出字较早</translation>
    </message>
    <message>
        <source>Starts later</source>
        <translation>出字较晚</translation>
    </message>
    <message>
        <source>For a slower reader</source>
        <translation>适合读得慢的人</translation>
    </message>
    <message>
        <source>For a faster reader</source>
        <translation>适合读得快的人</translation>
    </message>
    <message>
        <source>{setting}: {value}</source>
        <translation>{setting}：{value}</translation>
    </message>
    <message>
        <source>Sent whole</source>
        <translation>整条发送</translation>
    </message>
    <message>
        <source>Sent in parts</source>
        <translation>分条发送</translation>
    </message>
    <message>
        <source>Sent one by one</source>
        <translation>逐条发送</translation>
    </message>
    <message>
        <source>Gathers briefly</source>
        <translation>稍等就发</translation>
    </message>
    <message>
        <source>Gathers for longer</source>
        <translation>多攒一会儿</translation>
    </message>
    <message>
        <source>Sent before a lookup</source>
        <translation>查询前先发</translation>
    </message>
    <message>
        <source>Held during a lookup</source>
        <translation>查询后再发</translation>
    </message>
    <message>
        <source>One rhythm</source>
        <translation>一种节奏</translation>
    </message>
    <message>
        <source>Another rhythm</source>
        <translation>另一种节奏</translation>
    </message>
    <message>
        <source>Answer only</source>
        <translation>只发回答</translation>
    </message>
    <message>
        <source>Reports its steps</source>
        <translation>汇报每一步</translation>
    </message>
    <message>
        <source>Waits in silence</source>
        <translation>没有提示</translation>
    </message>
    <message>
        <source>Shows it is typing</source>
        <translation>显示正在输入</translation>
    </message>
    <message>
        <source>Simple formatting</source>
        <translation>简单排版</translation>
    </message>
    <message>
        <source>Rich formatting</source>
        <translation>丰富排版</translation>
    </message>
    <message>
        <source>A custom bot</source>
        <translation>自建机器人</translation>
    </message>
    <message>
        <source>An OpenClaw bot</source>
        <translation>OpenClaw 机器人</translation>
    </message>
    <message>
        <source>By paragraph</source>
        <translation>按段发送</translation>
    </message>
    <message>
        <source>By sentence</source>
        <translation>按句发送</translation>
    </message>
    <message>
        <source>No live updates</source>
        <translation>不实时更新</translation>
    </message>
    <message>
        <source>By length</source>
        <translation>按长度发送</translation>
    </message>
    <message>
        <source>Sent after each step</source>
        <translation>每步做完再发</translation>
    </message>
    <message>
        <source>Before and after</source>
        <translation>修改前后</translation>
    </message>
    <message>
        <source>Before: “{before}”. After: “{after}”.</source>
        <translation>之前：“{before}”。之后：“{after}”。</translation>
    </message>
    <message>
        <source>Typical is the median reply. The reader&apos;s wait is the time with nothing to read, and findings are faults such as a flood of bubbles or code cut in two.</source>
        <translation>“典型”指中位数。读者等待是读者无内容可读的时间；诊断是刷屏、代码被切开之类的问题。</translation>
    </message>
    <message>
        <source>{channel}: {reply}</source>
        <translation>{channel}：{reply}</translation>
    </message>
    <message>
        <source>Replies simulated under the old and the new settings: {count}. A reply is better if its bubbles, first text, reader&apos;s wait or findings are clearly better, and none of them is clearly worse. With both, it is mixed.</source>
        <translation>已按新旧两套设置模拟 {count} 条回复。气泡数、首字时间、读者等待、诊断中至少一项明显变好，且没有一项明显变差，才算“变好”；有好有差则算“有得有失”。</translation>
    </message>
    <message>
        <source>Typical, before</source>
        <translation>典型（之前）</translation>
    </message>
    <message>
        <source>Typical, after</source>
        <translation>典型（之后）</translation>
    </message>
    <message>
        <source>Worst, before</source>
        <translation>最差（之前）</translation>
    </message>
    <message>
        <source>Worst, after</source>
        <translation>最差（之后）</translation>
    </message>
    <message>
        <source>a typical reply</source>
        <translation>一条典型的回复</translation>
    </message>
    <message>
        <source>the worst reply</source>
        <translation>最差的回复</translation>
    </message>
    <message>
        <source>Settings to deploy</source>
        <translation>要上线的设置</translation>
    </message>
    <message>
        <source>What got worse</source>
        <translation>哪些变差了</translation>
    </message>
    <message>
        <source>Nothing is clearly worse in any reply.</source>
        <translation>没有哪条回复明显变差。</translation>
    </message>
    <message>
        <source>Trials of a bot</source>
        <translation>机器人考验</translation>
    </message>
    <message>
        <source>Also noticed, which fails no trial:</source>
        <translation>其他发现（不影响是否通过）：</translation>
    </message>
    <message>
        <source>Passed</source>
        <translation>通过</translation>
    </message>
    <message>
        <source>The reader saw:</source>
        <translation>读者看到的是：</translation>
    </message>
    <message>
        <source>The reader saw nothing.</source>
        <translation>读者什么也没看到。</translation>
    </message>
    <message>
        <source>The bot called methods that are not served here: {names}.</source>
        <translation>机器人调用了这里不支持的方法：{names}。</translation>
    </message>
    <message>
        <source>The bot also asked for these hosts, and was not let through: {names}.</source>
        <translation>机器人还访问了以下主机，均未放行：{names}。</translation>
    </message>
    <message>
        <source>The trials ran against a stand-in for {service}, not the real service.</source>
        <translation>考验是在模拟的 {service} 上进行的，并非真实服务。</translation>
    </message>
    <message>
        <source>The simulation failed twice. Your recordings and settings are still here; if a setting caused it, undo with Ctrl+Z.</source>
        <translation>模拟连续两次失败。记录和设置都还在；如果是某项设置引起的，可按 Ctrl+Z 撤销。</translation>
    </message>
    <message>
        <source>Messages</source>
        <translation>普通消息</translation>
    </message>
    <message>
        <source>a regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>sent again after no answer; may be doubled</source>
        <translation>未获响应，已重发；可能重复</translation>
    </message>
    <message>
        <source>skipped: the chat did not take it</source>
        <translation>已跳过：聊天服务未接受</translation>
    </message>
    <message>
        <source>not sent: the reply was ended</source>
        <translation>未发送：回复已中止</translation>
    </message>
    <message>
        <source>no answer before the reply was ended</source>
        <translation>回复中止前未收到响应</translation>
    </message>
    <message>
        <source>Reasoning or other text that is not the answer leaked, and stays in the chat.</source>
        <translation>思考过程或其他不属于回答的文字已泄露，并留在聊天中。</translation>
    </message>
    <message>
        <source>Text that got no answer was sent again, so it may be doubled.</source>
        <translation>未获响应的文字已重发，因此可能重复。</translation>
    </message>
    <message>
        <source>accepted</source>
        <translation>已受理</translation>
    </message>
    <message>
        <source>Calls accepted: {done} of {planned}. Check the phone: one may yet fail.</source>
        <translation>已受理的调用：{done}/{planned}。仍可能投递失败，请在手机上确认。</translation>
    </message>
    <message>
        <source>Skipped: {count}.</source>
        <translation>已跳过：{count}。</translation>
    </message>
    <message>
        <source>Check the signing secret, and this computer&apos;s clock.</source>
        <translation>请检查签名密钥和本机时间。</translation>
    </message>
    <message>
        <source>The bot takes only messages with its keyword. Secure it by signature instead.</source>
        <translation>该机器人只接收含关键词的消息，请改用加签。</translation>
    </message>
    <message>
        <source>DingTalk has barred the robot for 10 minutes: it sent over 20 messages a minute.</source>
        <translation>机器人一分钟内发送超过 20 条消息，已被钉钉限流 10 分钟。</translation>
    </message>
    <message>
        <source>Add a custom robot to a group and secure it by signature. It cannot edit, and more than 20 messages a minute bar it for 10 minutes.</source>
        <translation>在群里添加自定义机器人并开启加签。它不能编辑消息，每分钟超过 20 条会被限流 10 分钟。</translation>
    </message>
    <message>
        <source>Copy the URL from the channel&apos;s settings, under Integrations. In a forum, it needs a thread: the id of one of the posts.</source>
        <translation>在频道设置的“整合”中复制地址。论坛频道还需填写其中一个帖子的 ID。</translation>
    </message>
    <message>
        <source>A webhook in a forum needs a thread: give the id of one of its posts.</source>
        <translation>论坛频道的 Webhook 需要指定帖子：请填写其中一个帖子的 ID。</translation>
    </message>
    <message>
        <source>The app needs a bot and the im:message permission. For Lark, the base URL is https://open.larksuite.com.</source>
        <translation>应用需开启机器人能力并具有 im:message 权限。Lark 请将接口地址设为 https://open.larksuite.com。</translation>
    </message>
    <message>
        <source>A preview grows in a streaming card. The app also needs cardkit:card:write.</source>
        <translation>预览在流式卡片中逐步显示。应用还需要 cardkit:card:write 权限。</translation>
    </message>
    <message>
        <source>Add a robot to a group and copy its URL. It cannot edit, so it has no preview.</source>
        <translation>在群里添加机器人并复制其地址。它不能编辑消息，因此没有预览。</translation>
    </message>
    <message>
        <source>App secret</source>
        <translation>App Secret</translation>
    </message>
    <message>
        <source>Give the app a bot, and publish it.</source>
        <translation>请为应用开启机器人能力并发布。</translation>
    </message>
    <message>
        <source>Feishu&apos;s audit refused the text. A phone number or an e-mail can do it.</source>
        <translation>文字未通过飞书的内容审核。电话号码或邮箱可能导致此问题。</translation>
    </message>
    <message>
        <source>Give the app the im:message permission, and publish it.</source>
        <translation>请为应用开通 im:message 权限并发布。</translation>
    </message>
    <message>
        <source>App id</source>
        <translation>App ID</translation>
    </message>
    <message>
        <source>Check the app id and the app secret.</source>
        <translation>请检查 App ID 和 App Secret。</translation>
    </message>
    <message>
        <source>A preview grows as a draft, in a private chat only. In a group it is edited.</source>
        <translation>预览以草稿形式逐步显示，仅限私聊；在群组中改为编辑消息。</translation>
    </message>
    <message>
        <source>Rich messages have headings and tables. The reader needs a recent Telegram.</source>
        <translation>富文本消息支持标题和表格，读者需使用较新版本的 Telegram。</translation>
    </message>
    <message>
        <source>Topic id</source>
        <translation>话题 ID</translation>
    </message>
    <message>
        <source>{service} through {host}</source>
        <translation>{service}（经由 {host}）</translation>
    </message>
    <message>
        <source>The webhook URL must have {path} in it</source>
        <translation>Webhook 地址中必须包含 {path}</translation>
    </message>
    <message>
        <source>Synthetic timing: the text is real, but when each word arrived was not recorded, so a steady model&apos;s speed is assumed. The cuts are exact, and the seconds are estimates.</source>
        <translation>模拟时序：文字是真实的，但没有记录每个字的到达时间，因此按模型匀速输出来估算。切分位置是准确的，秒数是估计值。</translation>
    </message>
    <message>
        <source>{file}: {seen}. We read the streams of OpenAI, Anthropic, Gemini, Ollama, Dify, Coze and others; exports of ChatGPT, Claude, Open WebUI, Telegram, Discord, Slack and WhatsApp; chat logs and traces; and CSV, JSON, Excel or SQLite with a column named reply, response, answer or text.</source>
        <translation>{file}：{seen}。可以读取：OpenAI、Anthropic、Gemini、Ollama、Dify、Coze 等的流；ChatGPT、Claude、Open WebUI、Telegram、Discord、Slack 和 WhatsApp 的导出文件；聊天日志和追踪记录；以及带有 reply、response、answer 或 text 列的 CSV、JSON、Excel 或 SQLite。</translation>
    </message>
    <message>
        <source>without text</source>
        <translation>条没有文字</translation>
    </message>
    <message>
        <source>on another branch of a chat</source>
        <translation>条在对话的其他分支上</translation>
    </message>
    <message>
        <source>that only repeat a reply</source>
        <translation>条只是重复的回复</translation>
    </message>
    <message>
        <source>cut short at the end of the file</source>
        <translation>条在文件末尾被截断</translation>
    </message>
    <message>
        <source>1 reply</source>
        <translation>1 条回复</translation>
    </message>
    <message>
        <source>{count} replies</source>
        <translation>{count} 条回复</translation>
    </message>
    <message>
        <source>{replies} from {names}</source>
        <translation>来自 {names} 的 {replies}</translation>
    </message>
    <message>
        <source>{replies}, sent as {count} messages</source>
        <translation>{replies}，分 {count} 条消息发出</translation>
    </message>
    <message>
        <source>{kinds}: {replies}.</source>
        <translation>{kinds}：{replies}。</translation>
    </message>
    <message>
        <source>Opened {replies}.</source>
        <translation>已打开 {replies}。</translation>
    </message>
    <message>
        <source>{line} Only the newest {count} are open.</source>
        <translation>{line}只打开了最新的 {count} 条。</translation>
    </message>
    <message>
        <source>{line} Left out: {reasons}.</source>
        <translation>{line}未计入：{reasons}。</translation>
    </message>
    <message>
        <source>{one}; {other}</source>
        <translation>{one}；{other}</translation>
    </message>
    <message>
        <source>{count} {why}</source>
        <translation>{count} {why}</translation>
    </message>
    <message>
        <source>larger than the limit of {size} GB, once unpacked; export a shorter period</source>
        <translation>解压后超过 {size} GB 的上限；请导出较短的时间段</translation>
    </message>
    <message>
        <source>the gzip data is cut off; copy or download it again</source>
        <translation>gzip 数据不完整，请重新复制或下载</translation>
    </message>
    <message>
        <source>WhatsApp chat</source>
        <translation>WhatsApp 聊天记录</translation>
    </message>
    <message>
        <source>ChatGPT export</source>
        <translation>ChatGPT 导出文件</translation>
    </message>
    <message>
        <source>Claude export</source>
        <translation>Claude 导出文件</translation>
    </message>
    <message>
        <source>Telegram export</source>
        <translation>Telegram 导出文件</translation>
    </message>
    <message>
        <source>Discord export</source>
        <translation>Discord 导出文件</translation>
    </message>
    <message>
        <source>Slack export</source>
        <translation>Slack 导出文件</translation>
    </message>
    <message>
        <source>Open WebUI export</source>
        <translation>Open WebUI 导出文件</translation>
    </message>
    <message>
        <source>Log of model calls</source>
        <translation>模型调用日志</translation>
    </message>
    <message>
        <source>OpenClaw session</source>
        <translation>OpenClaw 会话</translation>
    </message>
    <message>
        <source>Chats with roles</source>
        <translation>带角色的对话</translation>
    </message>
    <message>
        <source>Messages with roles</source>
        <translation>带角色的消息</translation>
    </message>
    <message>
        <source>one record passes the limit of {size} MB</source>
        <translation>有一条数据超过 {size} MB 的上限</translation>
    </message>
    <message>
        <source>it is a web page; export the chats as JSON or CSV</source>
        <translation>这是网页；请把聊天记录导出为 JSON 或 CSV</translation>
    </message>
    <message>
        <source>it is Telegram&apos;s export as a web page; export the chat again as JSON, and open result.json</source>
        <translation>这是网页格式的 Telegram 导出；请以 JSON 格式重新导出，再打开 result.json</translation>
    </message>
    <message>
        <source>it is ChatGPT&apos;s export as a web page; open conversations.json beside it</source>
        <translation>这是网页格式的 ChatGPT 导出；请打开同一文件夹中的 conversations.json</translation>
    </message>
    <message>
        <source>it is Gemini&apos;s activity from Google Takeout, which we do not read; save the replies as CSV or JSON with a column named reply</source>
        <translation>这是 Google Takeout 导出的 Gemini 活动记录，暂不支持；请把回复存为 CSV 或 JSON，列名为 reply</translation>
    </message>
    <message>
        <source>it is DiscordChatExporter&apos;s web page; export the chat again as JSON</source>
        <translation>这是 DiscordChatExporter 导出的网页；请以 JSON 格式重新导出</translation>
    </message>
    <message>
        <source>{file}: {cause}.</source>
        <translation>{file}：{cause}。</translation>
    </message>
    <message>
        <source>{kind}, column “{name}”</source>
        <translation>{kind}，“{name}”列</translation>
    </message>
    <message>
        <source>it is a trace without a reply as text</source>
        <translation>这是一份追踪记录，其中没有文字回复</translation>
    </message>
    <message>
        <source>the database cannot be read ({detail})</source>
        <translation>无法读取数据库（{detail}）</translation>
    </message>
    <message>
        <source>the workbook is damaged; save it again</source>
        <translation>工作簿已损坏，请重新保存</translation>
    </message>
    <message>
        <source>a sheet is too large; save the replies as CSV UTF-8</source>
        <translation>工作表过大；请把回复另存为 CSV UTF-8</translation>
    </message>
    <message>
        <source>Langfuse export</source>
        <translation>Langfuse 导出文件</translation>
    </message>
    <message>
        <source>Langfuse trace</source>
        <translation>Langfuse 追踪记录</translation>
    </message>
    <message>
        <source>promptfoo results</source>
        <translation>promptfoo 结果</translation>
    </message>
    <message>
        <source>OpenTelemetry spans</source>
        <translation>OpenTelemetry 追踪记录</translation>
    </message>
    <message>
        <source>channels must hold tables, such as [channels.feishu]</source>
        <translation>channels 下必须是表，例如 [channels.feishu]</translation>
    </message>
    <message>
        <source>a table cannot name another channel</source>
        <translation>表里不能再指定别的渠道</translation>
    </message>
    <message>
        <source>Judged as they were sent: {count} of {total}.</source>
        <translation>{total} 条回复中，{count} 条按实际发送情况评估。</translation>
    </message>
    <message>
        <source>An export cannot give latency, edits or API calls.</source>
        <translation>导出文件无法给出延迟、编辑次数和 API 调用次数。</translation>
    </message>
    <message>
        <source>As the bot sent them, on {app}.</source>
        <translation>机器人在 {app} 上实际发送的消息。</translation>
    </message>
    <message>
        <source>A real bot, watched on a stand-in for {app}.</source>
        <translation>在模拟的 {app} 上观察到的真实机器人的表现。</translation>
    </message>
    <message>
        <source>Times count from the question, and may be off by a second.</source>
        <translation>时间从提问算起，误差可达一秒。</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>{under}: {better} better, {worse} worse, {mixed} mixed, {same} the same.</source>
        <translation>{under}：{better} 条变好，{worse} 条变差，{mixed} 条有得有失，{same} 条不变。</translation>
    </message>
    <message>
        <source>Reply {number}</source>
        <translation>第 {number} 条回复</translation>
    </message>
    <message>
        <source>What got worse:</source>
        <translation>变差的回复：</translation>
    </message>
    <message>
        <source>Text before a tool</source>
        <translation>工具调用前的文字</translation>
    </message>
    <message>
        <source>Drop</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Convert Markdown</source>
        <translation>转换 Markdown</translation>
    </message>
    <message>
        <source>Turn this off if your prompt has the model write the app&apos;s own markup, which then passes as it is.</source>
        <translation>如果提示词已让模型直接使用聊天软件自己的格式，请关闭此项，文字将原样发送。</translation>
    </message>
    <message>
        <source>Allow mentions</source>
        <translation>允许 @ 提及</translation>
    </message>
    <message>
        <source>The model may notify a person or link a channel. It can never notify everyone.</source>
        <translation>模型可以 @ 某个人或链接到某个频道，但始终不能 @ 所有人。</translation>
    </message>
    <message>
        <source>As sent</source>
        <translation>实际发送</translation>
    </message>
    <message>
        <source>bubbles {change}</source>
        <translation>气泡数 {change}</translation>
    </message>
    <message>
        <source>first text {change}</source>
        <translation>首字时间 {change}</translation>
    </message>
    <message>
        <source>the reader&apos;s wait {change}</source>
        <translation>读者等待 {change}</translation>
    </message>
    <message>
        <source>the longest wait {change}</source>
        <translation>最长等待 {change}</translation>
    </message>
    <message>
        <source>findings {change}</source>
        <translation>诊断 {change}</translation>
    </message>
    <message>
        <source>cost {change}</source>
        <translation>费用 {change}</translation>
    </message>
    <message>
        <source>the last text {change}</source>
        <translation>完成时间 {change}</translation>
    </message>
    <message>
        <source>edits {change}</source>
        <translation>编辑次数 {change}</translation>
    </message>
    <message>
        <source>“{way}” does about the same as today.</source>
        <translation>“{way}”与当前的效果差不多。</translation>
    </message>
    <message>
        <source>{first}, {last}</source>
        <translation>{first}，{last}</translation>
    </message>
    <message>
        <source>{before} → {after}</source>
        <translation>{before} → {after}</translation>
    </message>
    <message>
        <source>19 in 20 replies</source>
        <translation>95% 的回复</translation>
    </message>
    <message>
        <source>every reply</source>
        <translation>每一条回复</translation>
    </message>
    <message>
        <source>the average reply</source>
        <translation>平均值</translation>
    </message>
    <message>
        <source>no reply with more than {count}</source>
        <translation>单条回复不超过 {count} 个气泡</translation>
    </message>
    <message>
        <source>On all {count} replies</source>
        <translation>在全部 {count} 条回复上</translation>
    </message>
    <message>
        <source>On a sample of {count} replies</source>
        <translation>在抽取的 {count} 条回复上</translation>
    </message>
    <message>
        <source>Means: {figures}.</source>
        <translation>平均：{figures}。</translation>
    </message>
    <message>
        <source>of the reader&apos;s wait</source>
        <translation>读者等待</translation>
    </message>
    <message>
        <source>Use these settings. Yours are kept as the baseline, and Ctrl+Z brings them back.</source>
        <translation>使用这些设置。原设置会留作基线，按 Ctrl+Z 可恢复。</translation>
    </message>
    <message>
        <source>Show the worst reply</source>
        <translation>查看最差的回复</translation>
    </message>
    <message>
        <source>Searching… {percent}%</source>
        <translation>正在搜索… {percent}%</translation>
    </message>
    <message>
        <source>In use</source>
        <translation>使用中</translation>
    </message>
    <message>
        <source>Use the recommendation</source>
        <translation>采用推荐</translation>
    </message>
    <message>
        <source>Today</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>Recommended</source>
        <translation>推荐</translation>
    </message>
    <message>
        <source>The recommendations follow the goals under Tune.</source>
        <translation>推荐依据的是“调优”里的目标。</translation>
    </message>
    <message>
        <source>One file for all of your channels.</source>
        <translation>所有渠道共用一个文件。</translation>
    </message>
    <message>
        <source>One page of before and after, to pass on.</source>
        <translation>一页修改前后的对照，可以直接转发。</translation>
    </message>
    <message>
        <source>Your channels</source>
        <translation>你的渠道</translation>
    </message>
    <message>
        <source>Change the goals</source>
        <translation>修改目标</translation>
    </message>
    <message>
        <source>Use all</source>
        <translation>全部采用</translation>
    </message>
    <message>
        <source>Save settings…</source>
        <translation>保存设置…</translation>
    </message>
    <message>
        <source>Report…</source>
        <translation>报告…</translation>
    </message>
    <message>
        <source>Tick each app that your bot serves.</source>
        <translation>请勾选你的机器人接入的所有聊天软件。</translation>
    </message>
    <message>
        <source>Goals, for {share}: {goals}.</source>
        <translation>目标（以{share}为准）：{goals}。</translation>
    </message>
    <message>
        <source>A whole show is a page, so its name must end in .html.</source>
        <translation>整场演示只能导出为网页，文件名须以 .html 结尾。</translation>
    </message>
    <message>
        <source>A report is a page, so its name must end in .html.</source>
        <translation>报告是网页，文件名须以 .html 结尾。</translation>
    </message>
    <message>
        <source>Whole show as one page…</source>
        <translation>整场演示（一个网页）…</translation>
    </message>
    <message>
        <source>Report of before and after…</source>
        <translation>修改前后的报告…</translation>
    </message>
    <message>
        <source>Settings for your bot…</source>
        <translation>给机器人用的设置…</translation>
    </message>
    <message>
        <source>Export.</source>
        <translation>导出。</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Quote the users&apos; questions</source>
        <translation>引用用户的提问</translation>
    </message>
    <message>
        <source>Save the report…</source>
        <translation>保存报告…</translation>
    </message>
    <message>
        <source>{app}: a typical reply</source>
        <translation>{app}：典型的回复</translation>
    </message>
    <message>
        <source>{app}: the worst reply</source>
        <translation>{app}：最差的回复</translation>
    </message>
    <message>
        <source>There is no change to report. Keep a baseline, then change a setting.</source>
        <translation>还没有可报告的修改。请先保留基线，再修改设置。</translation>
    </message>
    <message>
        <source>Without this, a reply goes by its number.</source>
        <translation>不勾选时，回复只用编号表示。</translation>
    </message>
    <message>
        <source>The report replays these replies with their whole text, which may hold private details. Choose others or none, if you prefer.</source>
        <translation>报告会完整回放下面这些回复，其中可能含有隐私信息。你可以换成别的，也可以不回放。</translation>
    </message>
    <message>
        <source>No reply</source>
        <translation>不回放</translation>
    </message>
    <message>
        <source>Side A shows the messages that your bot really sent. Untick to simulate it.</source>
        <translation>A 侧显示机器人实际发送的消息。取消勾选则改为模拟。</translation>
    </message>
    <message>
        <source>The {count} gravest findings</source>
        <translation>最严重的 {count} 条诊断</translation>
    </message>
    <message>
        <source>A real bot did this, so no setting here changes it.</source>
        <translation>这是真实机器人的行为，这里的设置改变不了它。</translation>
    </message>
    <message>
        <source>Fix</source>
        <translation>修复</translation>
    </message>
    <message>
        <source>A fix is tried once the reply has ended.</source>
        <translation>回复结束后，会自动尝试修复。</translation>
    </message>
    <message>
        <source>Trying settings…</source>
        <translation>正在尝试各种设置…</translation>
    </message>
    <message>
        <source>Trying it on the other replies…</source>
        <translation>正在其他回复上试算…</translation>
    </message>
    <message>
        <source>Not part of the chat: text that has arrived and has not been sent yet.</source>
        <translation>这不是聊天内容，而是已收到但尚未发送的文字量。</translation>
    </message>
    <message>
        <source>{count} chars held</source>
        <translation>{count} 字待发</translation>
    </message>
    <message>
        <source>Nothing sent yet · {count} chars held</source>
        <translation>尚未发送 · {count} 字待发</translation>
    </message>
    <message>
        <source>Nothing sent yet · waiting for text</source>
        <translation>尚未发送 · 等待模型输出</translation>
    </message>
    <message>
        <source>Back to the baseline</source>
        <translation>恢复到基线</translation>
    </message>
    <message>
        <source>Send as</source>
        <translation>发送方式</translation>
    </message>
    <message>
        <source>Each way to send on this app has limits of its own.</source>
        <translation>在此聊天软件上，每种发送方式各有自己的限制。</translation>
    </message>
    <message>
        <source>Keep today&apos;s settings as “Before”, to see what your changes do to every reply.</source>
        <translation>把当前设置留作基线（“之前”），以便查看修改对每条回复的影响。</translation>
    </message>
    <message>
        <source>Your changes are “After”. “Before” stays as it was.</source>
        <translation>修改后的设置显示为“之后”，基线（“之前”）保持不变。</translation>
    </message>
    <message>
        <source>Forget the baseline</source>
        <translation>取消基线</translation>
    </message>
    <message>
        <source>Keep as the baseline</source>
        <translation>留作基线</translation>
    </message>
    <message>
        <source>Your changes stay.</source>
        <translation>你的修改会保留。</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Duplicate</source>
        <translation>创建副本</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Title</source>
        <translation>标题</translation>
    </message>
    <message>
        <source>The user&apos;s question</source>
        <translation>用户的提问</translation>
    </message>
    <message>
        <source>Left side</source>
        <translation>左侧名称</translation>
    </message>
    <message>
        <source>Right side</source>
        <translation>右侧名称</translation>
    </message>
    <message>
        <source>An empty field keeps the words shown in grey.</source>
        <translation>留空则沿用灰色的文字。</translation>
    </message>
    <message>
        <source>You have no scenes yet. Add the comparison that is on show.</source>
        <translation>还没有场景。可以先添加当前的对比。</translation>
    </message>
    <message>
        <source>Save your changes to the scenes?</source>
        <translation>要保存对场景的修改吗？</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>不保存</translation>
    </message>
    <message>
        <source>Edit scenes…</source>
        <translation>编辑场景…</translation>
    </message>
    <message>
        <source>Recommendation: {text}</source>
        <translation>建议：{text}</translation>
    </message>
    <message>
        <source>Which replies get better under B, and which worse. Better means that bubbles, first text, the reader&apos;s wait or findings are clearly better, and none is clearly worse.</source>
        <translation>哪些回复改用 B 后变好，哪些变差。“变好”指气泡数、首字时间、读者等待、诊断中至少一项明显变好，且没有一项明显变差。</translation>
    </message>
    <message>
        <source>All figures</source>
        <translation>全部指标</translation>
    </message>
    <message>
        <source>Also finds your own fields, such as date:2026-03.</source>
        <translation>也能搜索你的数据中自带的字段，例如 date:2026-03。</translation>
    </message>
    <message>
        <source>Adds latency, edits and the other figures.</source>
        <translation>显示延迟、编辑次数等其他指标。</translation>
    </message>
    <message>
        <source>With findings: {a} → {b}.</source>
        <translation>诊断出问题的回复：{a} → {b}。</translation>
    </message>
    <message>
        <source>Sent by a real bot: {count} of {total}.</source>
        <translation>{total} 条中有 {count} 条由真实的机器人发送。</translation>
    </message>
    <message>
        <source>Left out as tests (asked here, or trials): {count}.</source>
        <translation>未计入的测试回复（在这里提问的，或考验）：{count} 条。</translation>
    </message>
    <message>
        <source>Any value</source>
        <translation>不限字段</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Signing secret</source>
        <translation>签名密钥</translation>
    </message>
    <message>
        <source>the settings after your changes</source>
        <translation>修改后的设置</translation>
    </message>
    <message>
        <source>the settings in use</source>
        <translation>当前的设置</translation>
    </message>
    <message>
        <source>side B and not side A</source>
        <translation>B 的设置（不含 A）</translation>
    </message>
    <message>
        <source>side A and not side B</source>
        <translation>A 的设置（不含 B）</translation>
    </message>
    <message>
        <source>Opening {names}…</source>
        <translation>正在打开 {names}…</translation>
    </message>
    <message>
        <source>Save settings.</source>
        <translation>保存设置。</translation>
    </message>
    <message>
        <source>Take all of it as the text of one reply.</source>
        <translation>把全部内容当作一条回复的正文。</translation>
    </message>
    <message>
        <source>Take the replies from</source>
        <translation>回复取自</translation>
    </message>
    <message>
        <source>Show or hide the settings (F9)</source>
        <translation>显示或隐藏设置（F9）</translation>
    </message>
    <message>
        <source>{lane}: nothing to read for {time}</source>
        <translation>{lane}：有 {time}无内容可读</translation>
    </message>
    <message>
        <source>nothing to read</source>
        <translation>无内容可读</translation>
    </message>
    <message>
        <source>Most</source>
        <translation>最多</translation>
    </message>
    <message>
        <source>It misses a goal.</source>
        <translation>未达到某个目标。</translation>
    </message>
    <message>
        <source>Headline figures</source>
        <translation>主要指标</translation>
    </message>
    <message>
        <source>Means over the replies. “Most” is the most bubbles in one reply.</source>
        <translation>各条回复的平均值。“最多”是单条回复的最多气泡数。</translation>
    </message>
    <message>
        <source>Bubbles against waiting</source>
        <translation>气泡数与等待</translation>
    </message>
    <message>
        <source>More goals</source>
        <translation>更多目标</translation>
    </message>
    <message>
        <source>Fewer messages: at most</source>
        <translation>消息更少：最多</translation>
    </message>
    <message>
        <source>A sooner start: within, ms</source>
        <translation>更早出字：不超过（毫秒）</translation>
    </message>
    <message>
        <source>The time until the first text shows.</source>
        <translation>从提问到出现第一段文字的时间。</translation>
    </message>
    <message>
        <source>Reader&apos;s wait, ms</source>
        <translation>读者等待（毫秒）</translation>
    </message>
    <message>
        <source>Confirming on all {count}</source>
        <translation>正在用全部 {count} 条回复验证</translation>
    </message>
    <message>
        <source>About {seconds} s left</source>
        <translation>约剩 {seconds} 秒</translation>
    </message>
    <message>
        <source>{count} settings tried on {sample} replies, and the best on all.</source>
        <translation>已用 {sample} 条回复试了 {count} 组设置，最优的几组已用全部回复验证。</translation>
    </message>
    <message>
        <source>From a sample of {count}.</source>
        <translation>基于 {count} 条抽样。</translation>
    </message>
    <message>
        <source>Cut short</source>
        <translation>被截断</translation>
    </message>
    <message>
        <source>{now} (was {before})</source>
        <translation>{now}（原为 {before}）</translation>
    </message>
    <message>
        <source>the model writing</source>
        <translation>模型生成</translation>
    </message>
    <message>
        <source>a stall of the model</source>
        <translation>模型卡顿</translation>
    </message>
    <message>
        <source>thinking or a tool</source>
        <translation>思考或工具调用</translation>
    </message>
    <message>
        <source>keeping code or a table whole</source>
        <translation>保持代码或表格完整</translation>
    </message>
    <message>
        <source>waiting for the end</source>
        <translation>等待结束</translation>
    </message>
    <message>
        <source>waiting for the preview</source>
        <translation>等待预览</translation>
    </message>
    <message>
        <source>the reader still reading</source>
        <translation>读者仍在阅读</translation>
    </message>
    <message>
        <source>further blocks</source>
        <translation>等待后续的块</translation>
    </message>
    <message>
        <source>{wait} · “{control}”</source>
        <translation>{wait} · “{control}”</translation>
    </message>
    <message>
        <source>Watch my bot…</source>
        <translation>观察我的机器人…</translation>
    </message>
    <message>
        <source>Test my bot…</source>
        <translation>测试我的机器人…</translation>
    </message>
    <message>
        <source>Follow a folder…</source>
        <translation>跟踪文件夹…</translation>
    </message>
    <message>
        <source>Put the reply on show through the bot.</source>
        <translation>让机器人发送当前这条回复。</translation>
    </message>
    <message>
        <source>Watch this reply</source>
        <translation>观察这条回复</translation>
    </message>
    <message>
        <source>Looking for the nearest settings…</source>
        <translation>正在寻找最接近的设置…</translation>
    </message>
    <message>
        <source>Reply {number} of {count}.</source>
        <translation>第 {number} 条，共 {count} 条。</translation>
    </message>
    <message>
        <source>Let the reply finish, or stop it, before you watch a bot.</source>
        <translation>请等回复结束或先停止它，再观察机器人。</translation>
    </message>
    <message>
        <source>Port {port} is taken, so this is another.</source>
        <translation>端口 {port} 已被占用，因此换了一个。</translation>
    </message>
    <message>
        <source>Watch my bot</source>
        <translation>观察我的机器人</translation>
    </message>
    <message>
        <source>Kind of bot</source>
        <translation>机器人类型</translation>
    </message>
    <message>
        <source>Set-up</source>
        <translation>接入方法</translation>
    </message>
    <message>
        <source>All {count} recordings, one after another</source>
        <translation>全部 {count} 条记录，逐条进行</translation>
    </message>
    <message>
        <source>Hide</source>
        <translation>隐藏</translation>
    </message>
    <message>
        <source>Follow a folder, such as the one that tap saves into</source>
        <translation>跟踪文件夹，例如 tap 保存记录的文件夹</translation>
    </message>
    <message>
        <source>Following a folder</source>
        <translation>正在跟踪文件夹</translation>
    </message>
    <message>
        <source>{folder} · replies so far: {count}</source>
        <translation>{folder} · 目前 {count} 条回复</translation>
    </message>
    <message>
        <source>Show “{title}”</source>
        <translation>展开“{title}”</translation>
    </message>
    <message>
        <source>{grade}: text shows {mean} s apart on average, and {most} s at most. Bubbles: {bubbles} against the bot&apos;s {bot_bubbles}. Edits: {edits} against {bot_edits}.</source>
        <translation>{grade}：文字出现的时间平均相差 {mean} 秒，最多 {most} 秒。气泡 {bubbles} 个，机器人 {bot_bubbles} 个；编辑 {edits} 次，机器人 {bot_edits} 次。</translation>
    </message>
    <message>
        <source>A close match</source>
        <translation>非常接近</translation>
    </message>
    <message>
        <source>The bot showed none of the answer, so there is nothing to explain.</source>
        <translation>机器人没有显示任何回答内容，无法分析。</translation>
    </message>
    <message>
        <source>A rough match</source>
        <translation>大致接近</translation>
    </message>
    <message>
        <source>A message is too long. Split it before sending.</source>
        <translation>消息太长，请先拆分再发送。</translation>
    </message>
    <message>
        <source>Its markup is broken. Escape the model&apos;s text, and close what is still open.</source>
        <translation>格式标记有误。请转义模型的文字，并补全未闭合的标记。</translation>
    </message>
    <message>
        <source>An edit changes nothing. Compare with what was last sent.</source>
        <translation>编辑没有任何改动。请先与上次发送的内容比较。</translation>
    </message>
    <message>
        <source>They come too fast. Send or edit less often.</source>
        <translation>调用太快，请降低发送或编辑的频率。</translation>
    </message>
    <message>
        <source>The request itself is at fault.</source>
        <translation>请求本身有误。</translation>
    </message>
    <message>
        <source>a refusal needs a known kind, a reason, a count and t</source>
        <translation>每条拒绝都需要已知的 kind，以及 reason、count 和 t</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Lower cost: at most</source>
        <translation>费用更低：最多</translation>
    </message>
    <message>
        <source>My bot can edit its messages</source>
        <translation>我的机器人可以编辑消息</translation>
    </message>
    <message>
        <source>Live typing is recommended only to a bot that can edit.</source>
        <translation>只有能编辑消息的机器人才会被推荐“实时更新”。</translation>
    </message>
    <message>
        <source>For</source>
        <translation>适用于</translation>
    </message>
    <message>
        <source>Shorten</source>
        <translation>尽量缩短</translation>
    </message>
    <message>
        <source>The share of the replies that must meet the goals.</source>
        <translation>多大比例的回复必须达到目标。</translation>
    </message>
    <message>
        <source>{figure} against bubbles</source>
        <translation>{figure}与气泡数</translation>
    </message>
    <message>
        <source>What changes</source>
        <translation>改动的设置</translation>
    </message>
    <message>
        <source>Recommended: {advice}</source>
        <translation>推荐：{advice}</translation>
    </message>
    <message>
        <source>“Most” is the most bubbles in one reply. A grey row misses a goal.</source>
        <translation>“最多”是单条回复的最多气泡数。灰色的行未达到某个目标。</translation>
    </message>
    <message>
        <source>The new figures are from a sample of {count}.</source>
        <translation>新的数字来自抽取的 {count} 条回复。</translation>
    </message>
    <message>
        <source>The URL must have no login or query: the bot&apos;s own are passed on.</source>
        <translation>URL 不能带登录信息或查询参数：机器人请求中自带的这些内容会原样转发。</translation>
    </message>
    <message>
        <source>--url is the tap&apos;s own address; give the model&apos;s</source>
        <translation>--url 是 tap 自己的地址；请填写模型的地址</translation>
    </message>
    <message>
        <source>its compression cannot be read; have the bot send Accept-Encoding: gzip</source>
        <translation>无法读取其压缩格式；请让机器人发送 Accept-Encoding: gzip</translation>
    </message>
    <message>
        <source>The bot is answering.</source>
        <translation>机器人正在回答。</translation>
    </message>
    <message>
        <source>The bot asked for {path}, which is not served here. The model speaks Chat Completions at /v1, and Telegram is at /bot&lt;token&gt;.</source>
        <translation>机器人请求了 {path}，这里不提供该路径。模型在 /v1 上使用 Chat Completions，Telegram 在 /bot&lt;token&gt;。</translation>
    </message>
    <message>
        <source>The bot has our message, but has not asked this model yet. Some take half a minute. If it never does, check its model address, and that it lets this user in.</source>
        <translation>机器人已收到消息，但还没有请求这个模型。有些机器人要过半分钟才会请求。如果一直没有请求，请检查它的模型地址，以及它是否允许该用户访问。</translation>
    </message>
    <message>
        <source>The bot has our message. Waiting for it to ask the model.</source>
        <translation>机器人已收到消息，正在等待它请求模型。</translation>
    </message>
    <message>
        <source>The bot does not stream, so it got no text from a stream that broke.</source>
        <translation>机器人不使用流式请求，所以在流中途断开时没有拿到任何文字。</translation>
    </message>
    <message>
        <source>gave up after {seconds} s. {cause}</source>
        <translation>等待 {seconds} 秒后放弃。{cause}</translation>
    </message>
    <message>
        <source>The server sent a broken event: {cause}.</source>
        <translation>服务器发来了损坏的事件：{cause}。</translation>
    </message>
    <message>
        <source>unknown API {api}; use one of {choices}</source>
        <translation>未知的 API {api}；请使用 {choices} 之一</translation>
    </message>
    <message>
        <source>The stream passed {size} MB.</source>
        <translation>流超过了 {size} MB。</translation>
    </message>
    <message>
        <source>a line is not part of any event</source>
        <translation>有一行不属于任何事件</translation>
    </message>
    <message>
        <source>The answer is not a model&apos;s stream. Check the URL.</source>
        <translation>响应不是模型的流。请检查 URL。</translation>
    </message>
    <message>
        <source>Stopped: {cause}.</source>
        <translation>已停止：{cause}。</translation>
    </message>
    <message>
        <source>The workflow has paused, and waits for a person&apos;s input.</source>
        <translation>工作流已暂停，正在等待人工输入。</translation>
    </message>
    <message>
        <source>The provider blocked the prompt ({reason}).</source>
        <translation>服务商拦截了提示词（{reason}）。</translation>
    </message>
    <message>
        <source>one event is larger than {size} MB</source>
        <translation>单个事件超过 {size} MB</translation>
    </message>
    <message>
        <source>The stream stopped before the reply was complete.</source>
        <translation>回复还没完成，流就中断了。</translation>
    </message>
    <message>
        <source>The provider cut the reply off ({reason}).</source>
        <translation>服务商中断了这条回复（{reason}）。</translation>
    </message>
    <message>
        <source>The server reported an error and gave no reason.</source>
        <translation>服务器报告了错误，但没有说明原因。</translation>
    </message>
    <message>
        <source>The provider replaced the text of the reply.</source>
        <translation>服务商替换了这条回复的文字。</translation>
    </message>
    <message>
        <source>The model stopped at its token limit.</source>
        <translation>模型达到 Token 上限后停止。</translation>
    </message>
    <message>
        <source>Some arguments and results of tools were too large and were left out.</source>
        <translation>部分工具参数和结果过大，已省略。</translation>
    </message>
    <message>
        <source>not valid JSON ({detail} at column {column})</source>
        <translation>不是有效的 JSON（第 {column} 列：{detail}）</translation>
    </message>
    <message>
        <source>nested more than {depth} levels deep</source>
        <translation>嵌套超过 {depth} 层</translation>
    </message>
    <message>
        <source>more than {count} values</source>
        <translation>值的数量超过 {count} 个</translation>
    </message>
    <message>
        <source>the reply is longer than {count} characters</source>
        <translation>回复超过 {count} 个字符</translation>
    </message>
    <message>
        <source>a number has too many digits</source>
        <translation>有数字的位数过多</translation>
    </message>
</context>
</TS>
